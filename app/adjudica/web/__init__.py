"""Pages and API: routes translate and delegate."""
