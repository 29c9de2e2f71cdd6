"""The parts of the app that need Streamlit or a browser."""
