//! A token ring: every station hears the same packets in the same order, with no server.
