"""Looking ahead: the plan, the odds, routes and reach."""
