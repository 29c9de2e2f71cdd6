"""Workspaces, their store, jobs and the cache. Nothing here imports Streamlit."""
