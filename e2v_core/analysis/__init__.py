"""Questions to a trained model: analogies, trajectories, cases and words."""
