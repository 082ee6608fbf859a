//! The colours of the sides, for normal vision and for colour blindness.

use bolo_core::allegiance::Allegiance;

use super::Owner;
use super::colours::Colour;
use crate::SideStyle;

/// Which colours tell the sides apart. Their shapes do so in either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Palette {
    /// A colour for each side, and gold for what is nobody's.
    #[default]
    Usual,
    /// In play, blue friends and amber enemies. Elsewhere, four colours in turn. White is nobody's.
    ColourBlind,
}

impl Palette {
    /// Red, green and blue.
    pub fn colour(self, allegiance: Allegiance) -> [u8; 3] {
        self.of(allegiance.into()).bytes()
    }

    /// Red, green and blue.
    pub fn side_colour(self, side_style: SideStyle) -> [u8; 3] {
        self.of(Owner::Styled(side_style)).bytes()
    }

    /// Red, green and blue, of a side as a player sees it.
    pub fn colour_in_play(self, allegiance: Allegiance, side_style: SideStyle) -> [u8; 3] {
        self.of(Owner::new(allegiance, side_style)).bytes()
    }

    /// In the order of the sides' names. None of them is the neutral colour.
    fn side_style_colours(self) -> &'static [u32] {
        match self {
            Self::Usual => &[
                0x2fd673, 0xf4473e, 0x3d8bff, 0xb45cff, 0xff8c1a, 0x22e0e0, 0xff7ac8, 0xf6f6f2,
                0xb6e63c, 0x5c4fe0, 0xb5654a, 0x0f9e8e, 0xd1249b, 0x9fc4ff, 0xffc2a1, 0x8d99a6,
            ],
            Self::ColourBlind => &[0x2bf03a, 0xd01424, 0x4a90cc, 0x7a1fe0],
        }
    }

    pub(super) fn of(self, side: Owner) -> Colour {
        let colours = self.side_style_colours();
        Colour::hex(match (self, side) {
            (Self::Usual, Owner::Neutral) => 0xf5c744,
            (Self::ColourBlind, Owner::Neutral) => 0xf4f4f0,
            (Self::ColourBlind, Owner::Own(_) | Owner::Ally(_)) => 0x2f9bff,
            (Self::ColourBlind, Owner::Enemy(_)) => 0xffa800,
            (_, Owner::Own(it) | Owner::Ally(it) | Owner::Enemy(it) | Owner::Styled(it)) => {
                colours[usize::from(it.0) % colours.len()]
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::super::colours::{GRASS, INK};
    use super::*;

    type Matrix = [[f32; 3]; 3];

    /// Usual sight, then protanopia, deuteranopia and tritanopia by the model of Machado, Oliveira
    /// and Fernandes, on linear RGB.
    const VISION_TYPES: [Matrix; 4] = [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ];
    /// From linear RGB to CIE XYZ, as shares of white.
    const TO_XYZ: Matrix = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]];
    const SIDES: [Owner; 3] =
        [Owner::Ally(SideStyle(0)), Owner::Enemy(SideStyle(1)), Owner::Neutral];

    fn apply(matrix: Matrix, [a, b, c]: [f32; 3]) -> [f32; 3] {
        matrix.map(|[x, y, z]| (x * a + y * b + z * c).clamp(0.0, 1.0))
    }

    fn lab(colour: Colour, vision: Matrix) -> [f32; 3] {
        let linear = colour.bytes().map(|byte| (f32::from(byte) / 255.0).powf(2.2));
        let [x, y, z] = apply(TO_XYZ, apply(vision, linear)).map(f32::cbrt);
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    }

    /// The CIE 1976 difference, to the eye that sees it least. About 2 can just be seen.
    fn distance(one: Colour, other: Colour) -> f32 {
        let seen = VISION_TYPES.map(|vision| {
            let ([l, a, b], [m, c, d]) = (lab(one, vision), lab(other, vision));
            (l - m).hypot(a - c).hypot(b - d)
        });
        seen.into_iter().fold(f32::MAX, f32::min)
    }

    fn closest_sides(palette: Palette) -> f32 {
        let [friend, enemy, neutral] = SIDES.map(|side| palette.of(side));
        distance(friend, enemy).min(distance(friend, neutral)).min(distance(enemy, neutral))
    }

    #[test]
    fn only_the_colour_blind_palette_keeps_the_sides_far_apart_for_every_eye() {
        let [usual, safe] = [Palette::Usual, Palette::ColourBlind].map(closest_sides);
        println!("usual {usual}, colour-blind {safe}");
        assert!(safe > 40.0 && usual < 30.0);
    }

    #[test]
    fn colour_blind_side_styles_differ_from_each_other_and_from_neutral_for_every_eye() {
        let sides = (0..4).map(|n| Owner::Styled(SideStyle(n))).chain([Owner::Neutral]);
        let colours: Vec<_> = sides.map(|side| Palette::ColourBlind.of(side)).collect();
        for (place, &one) in colours.iter().enumerate() {
            for &other in &colours[..place] {
                assert!(distance(one, other) > 20.0, "{one:?} and {other:?}");
            }
        }
    }

    #[test]
    fn no_two_side_styles_look_alike_in_either_palette() {
        for palette in [Palette::Usual, Palette::ColourBlind] {
            let looks = (0..16).map(SideStyle).map(|it| (palette.side_colour(it), it.emblem()));
            assert_eq!(looks.collect::<HashSet<_>>().len(), 16);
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
