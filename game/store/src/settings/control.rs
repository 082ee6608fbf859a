//! What can be bound, with its name and its first bindings.

macro_rules! controls {
    ($($control:ident $name:literal $label:literal $modern:tt $classic:tt $pad:tt)*) => {
        /// Something that a key or a button can be given to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Control {
            $($control),*
        }

        impl Control {
            pub const ALL: &[Self] = &[$(Self::$control),*];
        }

        const CONTROL_INFO: &[ControlInfo] = &[$(
            ControlInfo { name: $name, label: $label, modern: &$modern, classic: &$classic, pad: &$pad }
        ),*];
    };
}

pub(super) struct ControlInfo {
    /// Its key in the settings file.
    pub name: &'static str,
    label: &'static str,
    pub modern: &'static [&'static str],
    pub classic: &'static [&'static str],
    pub pad: &'static [&'static str],
}

// Variant, key in the settings file, label, modern keys, classic keys, gamepad. The settings screen
// lists them in this order, in groups of neighbouring rows.
controls! {
    Accelerate "accelerate" "Accelerate" ["W", "Up"] ["Q"] ["LS Up"]
    Brake "brake" "Brake" ["S", "Down"] ["A"] ["LS Down"]
    Left "turn_left" "Turn left" ["A", "Left"] ["O"] ["LS Left"]
    Right "turn_right" "Turn right" ["D", "Right"] ["P"] ["LS Right"]
    Fire "fire" "Fire" ["Space"] ["Space"] ["RT"]
    DropMine "drop_mine" "Drop a mine" ["Tab", "F"] ["Tab"] ["LT"]
    SightIn "sight_in" "Gunsight in" ["Q", "Page Down"] [";"] ["D-pad Down"]
    SightOut "sight_out" "Gunsight out" ["E", "Page Up"] ["L"] ["D-pad Up"]

    Harvest "tool_harvest" "Tool: harvest" ["1"] ["1"] []
    Road "tool_road" "Tool: road" ["2"] ["2"] []
    Wall "tool_wall" "Tool: wall" ["3"] ["3"] []
    Pillbox "tool_pillbox" "Tool: pillbox" ["4"] ["4"] []
    Mine "tool_mine" "Tool: mine" ["5"] ["5"] []
    NextTool "next_tool" "Next tool" ["R"] ["R"] ["RB"]
    PreviousTool "previous_tool" "Previous tool" [] [] ["LB"]
    BuildAtSight "build_at_sight" "Build at the gunsight" ["B"] ["B"] ["A"]

    ScrollUp "scroll_up" "Scroll up" ["I"] ["Up"] ["RS Up"]
    ScrollDown "scroll_down" "Scroll down" ["K"] ["Down"] ["RS Down"]
    ScrollLeft "scroll_left" "Scroll left" ["J"] ["Left"] ["RS Left"]
    ScrollRight "scroll_right" "Scroll right" ["L"] ["Right"] ["RS Right"]
    PillboxView "pillbox_view" "Pillbox view" ["V"] ["'"] ["Y"]
    TankView "tank_view" "Tank view" ["C"] ["Enter"] ["B"]
    ZoomIn "zoom_in" "Zoom in" ["=", "Num Plus"] ["=", "Num Plus"] ["D-pad Right"]
    ZoomOut "zoom_out" "Zoom out" ["-", "Num Minus"] ["-", "Num Minus"] ["D-pad Left"]

    Chat "chat" "Write a message" ["Enter", "Num Enter"] ["T", "Num Enter"] []
    Ping "ping" "Ping for your allies" ["G"] ["G"] ["RS Click"]
    AcceptAlliance "accept_alliance" "Accept an alliance" ["Y"] ["Y"] ["LS Click"]
    Rename "rename" "Change your name" ["F2"] ["F2"] []
    Players "players" "Players and alliances" ["P"] ["U"] []
    Map "map" "Full map" ["M"] ["M"] ["X"]
    Scores "scores" "Scoreboard" ["O"] ["S"] ["Back"]
    Messages "messages" "Message history" ["H"] ["H"] []
    Ring "ring" "Ring panel" ["F4"] ["F4"] []
    Help "help" "Help" ["F1"] ["F1"] []
    Menu "menu" "Close, or open the menu" ["Esc"] ["Esc"] ["Start"]

    Minimap "minimap" "Minimap" ["N"] ["N"] []
    Names "names" "Names over tanks" ["F7"] ["F7"] []
    AutoSlowdown "auto_slowdown" "Auto-slowdown" ["F5"] ["F5"] []
    HidingSight "hiding_sight" "Hiding gunsight" ["F6"] ["F6"] []
    Outlines "outlines" "Drawing statistics" ["F3"] ["F3"] []
}

impl Control {
    pub fn label(self) -> &'static str {
        self.info().label
    }

    pub(super) fn info(self) -> &'static ControlInfo {
        &CONTROL_INFO[self as usize]
    }
}
