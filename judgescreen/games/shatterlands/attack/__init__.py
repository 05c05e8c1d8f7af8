"""An attack, from its form to its last consequence: planning, rolling, blasts, grapples, crits and fumbles."""
