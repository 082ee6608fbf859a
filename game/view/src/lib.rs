//! Draws Bolo: object list, dirty squares, sprites and camera.
