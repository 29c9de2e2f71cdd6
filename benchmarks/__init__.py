"""Speed and quality, measured. Each speed is a ratio of times taken in one run."""
