//! The colours of the sides, for usual sight and for colour blindness.

use bolo_core::allegiance::Allegiance;

use super::Side;
use super::palette::Colour;
use crate::Livery;

/// Which colours tell the sides apart. Their shapes do so in either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Palette {
    /// Green friends, red enemies, and gold for what is nobody's.
    #[default]
    Usual,
    /// Blue friends, amber enemies, and white for what is nobody's.
    ColourBlind,
}

impl Palette {
    /// Red, green and blue.
    pub fn colour(self, allegiance: Allegiance) -> [u8; 3] {
        self.of(allegiance.into()).bytes()
    }

    /// Red, green and blue.
    pub fn livery(self, livery: Livery) -> [u8; 3] {
        self.of(Side::Wearing(livery)).bytes()
    }

    /// None is the colour of what is nobody's.
    fn liveries(self) -> &'static [u32] {
        match self {
            Self::Usual => {
                &[0xf4473e, 0x3d8bff, 0xf6f6f2, 0xb45cff, 0xff8c1a, 0x22e0e0, 0xff7ac8, 0x2fd673]
            }
            Self::ColourBlind => &[0xffa800, 0x2f9bff, 0xb3164f, 0x5326d9],
        }
    }

    pub(super) fn of(self, side: Side) -> Colour {
        let [friend, foe, nobody] = match self {
            Self::Usual => [0x2fd673, 0xf4473e, 0xf5c744],
            Self::ColourBlind => [0x2f9bff, 0xffa800, 0xf4f4f0],
        };
        Colour::hex(match side {
            Side::Own | Side::Ally => friend,
            Side::Enemy => foe,
            Side::Neutral => nobody,
            Side::Wearing(Livery(n)) => self.liveries()[usize::from(n) % self.liveries().len()],
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::palette::{GRASS, INK};
    use super::*;

    type Matrix = [[f32; 3]; 3];

    /// Usual sight, then protanopia, deuteranopia and tritanopia by the model of Machado, Oliveira
    /// and Fernandes, on linear RGB.
    const SIGHTS: [Matrix; 4] = [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ];
    /// From linear RGB to CIE XYZ, as shares of white.
    const TO_XYZ: Matrix = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]];
    const SIDES: [Side; 3] = [Side::Ally, Side::Enemy, Side::Neutral];

    fn apply(matrix: Matrix, [a, b, c]: [f32; 3]) -> [f32; 3] {
        matrix.map(|[x, y, z]| (x * a + y * b + z * c).clamp(0.0, 1.0))
    }

    fn lab(colour: Colour, sight: Matrix) -> [f32; 3] {
        let linear = colour.bytes().map(|byte| (f32::from(byte) / 255.0).powf(2.2));
        let [x, y, z] = apply(TO_XYZ, apply(sight, linear)).map(f32::cbrt);
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    }

    /// The CIE 1976 difference, to the eye that sees it least. About 2 can just be seen.
    fn distance(one: Colour, other: Colour) -> f32 {
        let seen = SIGHTS.map(|sight| {
            let ([l, a, b], [m, c, d]) = (lab(one, sight), lab(other, sight));
            (l - m).hypot(a - c).hypot(b - d)
        });
        seen.into_iter().fold(f32::MAX, f32::min)
    }

    fn closest_sides(palette: Palette) -> f32 {
        let [friend, foe, nobody] = SIDES.map(|side| palette.of(side));
        distance(friend, foe).min(distance(friend, nobody)).min(distance(foe, nobody))
    }

    #[test]
    fn only_the_colour_blind_palette_keeps_the_sides_far_apart_for_every_eye() {
        let [usual, safe] = [Palette::Usual, Palette::ColourBlind].map(closest_sides);
        println!("usual {usual}, colour-blind {safe}");
        assert!(safe > 40.0 && usual < 30.0);
    }

    #[test]
    fn colour_blind_liveries_differ_from_each_other_and_from_nobody_for_every_eye() {
        let sides = (0..4).map(|n| Side::Wearing(Livery(n))).chain([Side::Neutral]);
        let colours: Vec<_> = sides.map(|side| Palette::ColourBlind.of(side)).collect();
        for (place, &one) in colours.iter().enumerate() {
            for &other in &colours[..place] {
                assert!(distance(one, other) > 20.0, "{one:?} and {other:?}");
            }
        }
    }

    #[test]
    fn colour_blind_sides_stand_out_from_grass_and_from_the_panels() {
        for colour in SIDES.map(|side| Palette::ColourBlind.of(side)) {
            let [grass, panel] = [GRASS, INK].map(|ground| distance(colour, ground));
            assert!(grass > 20.0 && panel > 60.0, "{colour:?}: {grass}, {panel}");
        }
    }
}
