"""A whole evening at a simulated table, to show that nothing grows."""
