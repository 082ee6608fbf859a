//! The player's choices.

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Empty for the login name.
    pub name: String,
    /// From 0 to 100.
    pub volume: u8,
    pub full_screen: bool,
    pub colour_blind: bool,
    /// Whether other tanks have their names over them.
    pub show_names: bool,
    pub show_minimap: bool,
    pub auto_slowdown: bool,
    /// The gunsight hides when it is pushed past its longest range.
    pub hiding_sight: bool,
    pub tutorial_done: bool,
    /// The latest first.
    pub recent_addresses: Vec<String>,
    /// As last chosen in the menus.
    pub map: String,
    pub bots: u8,
    pub serial_port: String,
    pub baud: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: String::new(),
            volume: 70,
            full_screen: false,
            colour_blind: false,
            show_names: true,
            show_minimap: true,
            auto_slowdown: false,
            hiding_sight: false,
            tutorial_done: false,
            recent_addresses: Vec::new(),
            map: crate::maps::DEFAULT.to_owned(),
            bots: 3,
            serial_port: String::new(),
            baud: 115_200,
        }
    }
}
