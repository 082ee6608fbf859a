//! What a station says of its game, as the properties of a TXT record.

use bolo_core::ids::SeatId;
use bolo_core::session::PROTOCOL_VERSION;
use bolo_core::text::Name;
use mdns_sd::TxtProperties;
use sha2::{Digest, Sha256};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Advert {
    pub(super) version: u16,
    /// The same at all the stations of a game.
    pub(super) game: u64,
    /// If so, nothing that follows is announced.
    pub(super) needs_password: bool,
    /// The station's own.
    pub(super) name: Name,
    pub(super) is_host: bool,
    pub(super) map: Name,
    pub(super) players: usize,
    /// Every seat is a person's. A bot would give its seat up.
    pub(super) is_full: bool,
    pub(super) stage: GamePhase,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum GamePhase {
    Lobby,
    #[default]
    Playing,
    Over,
}

impl Advert {
    /// For a game with a password. A hash of its id is enough for a browser to list it once.
    pub(super) fn private(game: u64) -> Self {
        let hash = Sha256::digest(game.to_be_bytes());
        let game = u64::from_be_bytes(std::array::from_fn(|index| hash[index]));
        Self { version: PROTOCOL_VERSION, game, needs_password: true, ..Self::default() }
    }

    pub(super) fn is_compatible(&self) -> bool {
        self.version == PROTOCOL_VERSION
    }

    pub(super) fn properties(&self) -> Vec<(&'static str, String)> {
        let mut properties =
            vec![("version", self.version.to_string()), ("game", format!("{:016x}", self.game))];
        if self.needs_password {
            properties.push(("password", true.to_string()));
            return properties;
        }
        let stage = match self.stage {
            GamePhase::Lobby => "lobby",
            GamePhase::Playing => "playing",
            GamePhase::Over => "over",
        };
        properties.extend([
            ("name", self.name.to_string()),
            ("host", self.is_host.to_string()),
            ("map", self.map.to_string()),
            ("players", self.players.to_string()),
            ("stage", stage.to_owned()),
        ]);
        properties.extend(self.is_full.then(|| ("full", true.to_string())));
        properties
    }

    /// Only `version` and `game` must be there, so that any later version can be listed.
    pub(super) fn read(properties: &TxtProperties) -> Option<Self> {
        let text = |key| properties.get_property_val_str(key).unwrap_or_default();
        Some(Self {
            version: text("version").parse().ok()?,
            game: u64::from_str_radix(text("game"), 16).ok()?,
            needs_password: text("password") == "true",
            name: Name::new(text("name")),
            is_host: text("host") == "true",
            map: Name::new(text("map")),
            players: text("players").parse().unwrap_or(0).min(SeatId::COUNT),
            is_full: text("full") == "true",
            stage: match text("stage") {
                "lobby" => GamePhase::Lobby,
                "over" => GamePhase::Over,
                _ => GamePhase::Playing,
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use mdns_sd::IntoTxtProperties;

    use super::*;

    fn read(properties: &[(&str, &str)]) -> Option<Advert> {
        Advert::read(&properties.into_txt_properties())
    }

    #[test]
    fn the_first_version_reads_and_writes_as_it_always_has() {
        let sample = [
            ("version", "1"),
            ("game", "00000000000000ff"),
            ("name", "Zoë"),
            ("host", "true"),
            ("map", "戦車=島"),
            ("players", "3"),
            ("stage", "lobby"),
        ];
        let advert = read(&sample).unwrap();
        assert_eq!((advert.game, advert.players, advert.stage), (255, 3, GamePhase::Lobby));
        assert_eq!(advert.properties(), sample.map(|(key, text)| (key, text.to_owned())));
    }

    #[test]
    fn a_game_with_a_password_says_only_that() {
        let properties = Advert::private(0).properties();
        let said: Vec<_> = properties.iter().map(|(key, text)| (*key, text.as_str())).collect();
        assert_eq!(said[1..], [("game", "af5570f5a1810b7a"), ("password", "true")]);
        assert_eq!(read(&said), Some(Advert::private(0)));
    }

    #[test]
    fn what_is_announced_is_bounded_and_plain() {
        let name = format!("\u{1b}[2J\n\u{202e}{}", "x".repeat(200));
        let advert = read(&[("version", "1"), ("game", "1"), ("name", &name), ("players", "999")]);
        let advert = advert.unwrap();
        assert_eq!(advert.name.as_str(), format!("[2J {}", "x".repeat(20)));
        assert_eq!(advert.players, 16);
    }

    #[test]
    fn another_version_needs_only_its_number_and_its_game() {
        assert!(!read(&[("version", "999"), ("game", "1")]).unwrap().is_compatible());
        assert_eq!(read(&[("version", "one"), ("game", "1")]), None);
        assert_eq!(read(&[("version", "1")]), None);
    }
}
