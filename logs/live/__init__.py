"""A session that is being recorded."""

from logs.live.session import LiveSession, live_session, start_session

__all__ = ["LiveSession", "live_session", "start_session"]
