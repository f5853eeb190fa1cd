"""The searches behind routes and reach. They propose paths; the engine flies each before it is offered."""
