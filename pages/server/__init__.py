"""What the web server does beside Streamlit's pages: guard the door, and take entries."""
