//! Editing, checking and generating maps. It knows no window.
