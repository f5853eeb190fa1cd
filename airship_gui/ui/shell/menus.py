"""Where each command appears. What they do is declared beside the code that does it."""

from airship_gui.ui.session.commands import MenuEntry

TOOLS = ("select", "terrain", "weather", "airfield", "places", "course", "reveal")
GM_ACTIONS: list[MenuEntry] = [
    *("fight", "wait", "boost", "engine", "-"),
    *("replot", "turn_back", "land_here", "camp_here", "open_ground", "-"),
    *("damage", "cargo", "pilot", "de_ice", "refuel", "repair", "-"),
    *("leave_now", "leave_at", "mend", "days_pass", "move_people", "-"),
    *("collision", "set_figure"),
]
MENUS: dict[str, list[MenuEntry]] = {
    "&File": [
        *("new", "picture_map", "open", ("Open &recent", []), ("Open a sa&mple", []), "backups", "-"),
        *("save", "save_as", "-"),
        *("import_map", "borrow"),
        ("&Export", ["export_map", "export_briefing", "export_log", "-", "copy_players_log", "copy_log"]),
        *("-", "quit"),
    ],
    "&Edit": [
        *("undo", "redo", "-"),
        *("edit_selected", "delete", "raise_zone", "lower_zone", "-"),
        *("campaign", "calendar", "house_rules", "table", "encounter_tables"),
    ],
    "&View": [
        *("zoom_in", "zoom_out", "fit_map", "fit_course", "find_ship", "-"),
        *(
            "show_numbers",
            "show_grid_lines",
            "show_labels",
            "show_weather",
            "show_reach",
            "show_trouble",
            "forecast_now",
            "-",
        ),
        *("player_window", "players_follow", "-"),
        *("show_tool_panel", "show_nav_log", "light_theme", "full_screen"),
    ],
    "&Map": [
        *TOOLS,
        "no_fly",
        "encounter_region",
        "-",
        "generate_weather",
        "climate",
        "past_weather",
        "own_weather",
        "draw_clearing",
        "fog",
        "-",
        "set_picture",
        "align_picture",
        "remove_picture",
    ],
    "&Course": [
        *("edit_ship", "orders", "add_ship", "delete_ship", "fix_overload", "-"),
        *("wait_at_waypoint", "clear_course", "-"),
        *("route_fastest", "route_safest", "route_alternatives", "route_limits", "-"),
        *("keep_course", "compare_courses", "compare_departures"),
    ],
    "V&oyage": [
        *("fly", "next_hex", "next_hour", "next_watch", "next_roll", "fly_for", "skip"),
        *("set_out", "faster", "slower", "-"),
        *("rewind", "keep", "reset", "reopen", "delete_voyages", "-"),
        *("free_roll", "keep_encounter", "show_encounter", "reroll_encounter", "pick_encounter", "skip_encounter", "-"),
        ("The GM's &actions", GM_ACTIONS),
    ],
    "&Help": ["rules", "shortcuts", "hints", "about"],
}
