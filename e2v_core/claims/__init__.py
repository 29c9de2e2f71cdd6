"""The papers' claims, each as an experiment with a control and a rule."""
