//! The colours of the battlefield.

/// Red, green, blue and opacity, each from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Colour([f32; 4]);

impl Colour {
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0])
    }

    pub const fn faded(mut self, opacity: f32) -> Self {
        self.0[3] *= opacity.clamp(0.0, 1.0);
        self
    }

    /// Moved `share` of the way to `other`, and as opaque as before.
    pub const fn towards(mut self, other: Self, share: f32) -> Self {
        let mut channel = 0;
        while channel < 3 {
            self.0[channel] += (other.0[channel] - self.0[channel]) * share.clamp(0.0, 1.0);
            channel += 1;
        }
        self
    }

    /// Darkens towards a cool ink, as `lighter` goes towards warm sunlight, so that all colours
    /// match.
    pub const fn darker(self, share: f32) -> Self {
        self.towards(INK, share)
    }

    pub const fn lighter(self, share: f32) -> Self {
        self.towards(SUNLIGHT, share)
    }

    pub fn bytes(self) -> [u8; 3] {
        let byte = |channel: usize| (self.0[channel] * 255.0 + 0.5) as u8;
        [byte(0), byte(1), byte(2)]
    }

    pub fn premultiplied(self) -> [f32; 4] {
        let [red, green, blue, opacity] = self.0;
        [red * opacity, green * opacity, blue * opacity, opacity]
    }
}

impl From<Colour> for tiny_skia::Color {
    fn from(Colour(channels): Colour) -> Self {
        let [red, green, blue, opacity] = channels.map(|channel| (channel * 255.0).round() as u8);
        Self::from_rgba8(red, green, blue, opacity)
    }
}

pub const INK: Colour = Colour::hex(0x121a24);
pub const SUNLIGHT: Colour = Colour::hex(0xfffbe6);
pub const CLEAR: Colour = INK.faded(0.0);
pub const SHADOW: Colour = INK.faded(0.35);

pub const SEA: Colour = Colour::hex(0x174572);
pub const SHELF: Colour = Colour::hex(0x1d5a8a);
pub const RIVER: Colour = Colour::hex(0x3a9cc0);
pub const SHALLOWS: Colour = Colour::hex(0x74cdd0);
pub const FOAM: Colour = Colour::hex(0xe4f6f2);
pub const SAND: Colour = Colour::hex(0xdfcb92);
pub const GRASS: Colour = Colour::hex(0x7aa850);
pub const UNDERGROWTH: Colour = Colour::hex(0x27502f);
pub const LEAVES: [Colour; 4] =
    [Colour::hex(0x2f7540), Colour::hex(0x3a8443), Colour::hex(0x2a6c47), Colour::hex(0x478a3e)];
pub const SWAMP: Colour = Colour::hex(0x66804f);
pub const MUD: Colour = Colour::hex(0x666c42);
pub const POOL: Colour = Colour::hex(0x487f7c);
pub const EARTH: Colour = Colour::hex(0x8f7854);

pub const ASPHALT: Colour = Colour::hex(0x50565f);
pub const KERB: Colour = Colour::hex(0xa9a99c);
pub const BRICK: Colour = Colour::hex(0xc08a62);
pub const TIMBER: Colour = Colour::hex(0xb0854f);
pub const CONCRETE: Colour = Colour::hex(0xc5c8c2);
pub const STEEL: Colour = Colour::hex(0x76828e);
pub const GUNMETAL: Colour = Colour::hex(0x2e353f);
pub const KHAKI: Colour = Colour::hex(0xe6d9ab);

pub const FLASH: Colour = Colour::hex(0xfff6c8);
pub const FLAME: Colour = Colour::hex(0xffc233);
pub const EMBER: Colour = Colour::hex(0xf0621f);
pub const ALARM: Colour = Colour::hex(0xee4038);
pub const SMOKE: Colour = Colour::hex(0x4a4648);
