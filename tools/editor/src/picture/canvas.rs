//! The map in the game's art, repainted a little in each frame.

use bolo_core::map::Map;
use bolo_core::terrain::KnownMap;
use bolo_core::units::Square;
use bolo_view::{Camera, Canvas};

/// How much is painted in one frame, in pixels. It takes about a quarter of one.
const PIXELS_A_FRAME: usize = 100_000;
/// What a square costs besides its pixels.
const OVERHEAD_PIXELS: usize = 100;

/// One edit can change 46,000 squares, which would take many frames to paint.
#[derive(Default)]
pub struct MapCanvas {
    canvas: Option<Canvas>,
    unpainted: Vec<Square>,
}

impl MapCanvas {
    /// Does one frame's painting.
    pub fn update(&mut self, map: &Map, camera: &Camera) -> &Canvas {
        let canvas = self.canvas.get_or_insert_with(|| Canvas::new(camera));
        let most = PIXELS_A_FRAME
            / (usize::from(camera.zoom().pixels_per_square()).pow(2) + OVERHEAD_PIXELS);
        self.unpainted = canvas.update_at_most(
            most,
            &KnownMap::open(map.grid.clone()),
            &super::objects(map),
            camera,
        );
        canvas
    }

    /// The squares that must be shown in plain colours for now, row by row.
    pub fn unpainted(&self) -> &[Square] {
        &self.unpainted
    }
}

#[test]
fn a_picture_that_is_painted_over_several_frames_ends_as_one_painted_at_once() {
    use bolo_view::{Size, Zoom};
    let map = Map::read(include_bytes!("../../../../maps/kestrel-island.map")).unwrap();
    let camera = Camera::new(crate::MIDDLE.centre(), Zoom::new(4), Size::square(256));
    let painted = |canvas: &Canvas| {
        Vec::from_iter(
            canvas.patches().map(|it| ((it.on_screen.y, it.on_screen.x), it.image.rgba().to_vec())),
        )
    };
    let (mut gradual, mut whole) = (MapCanvas::default(), Canvas::new(&camera));
    let mut patches = painted(gradual.update(&map, &camera));
    assert!(!gradual.unpainted().is_empty());
    while !gradual.unpainted().is_empty() {
        patches.extend(painted(gradual.update(&map, &camera)));
    }
    whole.update(&KnownMap::open(map.grid.clone()), &super::objects(&map), &camera);
    assert!(patches == painted(&whole));
}
