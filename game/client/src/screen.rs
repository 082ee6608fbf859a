//! The screens that the window can show.

/// A page or a dialog, as the player and the `screen` event see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Title,
    /// The page that starts a game against bots.
    Play,
    Missions,
    Host,
    Join,
    Serial,
    Replays,
    Settings,
    NamePrompt,
    PasswordPrompt,
    PasswordRefused,
    Error,
    OpenFile,
    Joining,
    Lobby,
    /// The battle, with no dialog over it.
    Game,
    /// The menu that Esc opens in a game or a replay.
    Menu,
    /// The link and the QR code for playing in a browser.
    BrowserLink,
    /// The code for friends on the internet.
    Invite,
    /// The host's kick or ban dialog.
    Kick,
    Expelled,
    Results,
    LoadingReplay,
    Replay,
    ReplayEnd,
    Editor,
    SaveAs,
    Replace,
    Unsaved,
    Recover,
    Generate,
    ImportPicture,
    GoToSquare,
}

impl Screen {
    /// Its name in the `screen` event. Scripts rely on these, and docs/reference/cli.md lists them.
    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Play => "play",
            Self::Missions => "missions",
            Self::Host => "host",
            Self::Join => "join",
            Self::Serial => "serial",
            Self::Replays => "replays",
            Self::Settings => "settings",
            Self::NamePrompt => "name",
            Self::PasswordPrompt => "password",
            Self::PasswordRefused => "password_refused",
            Self::Error => "trouble",
            Self::OpenFile => "open",
            Self::Joining => "joining",
            Self::Lobby => "lobby",
            Self::Game => "game",
            Self::Menu => "menu",
            Self::BrowserLink => "browser_link",
            Self::Invite => "invite",
            Self::Kick => "expel",
            Self::Expelled => "put_out",
            Self::Results => "results",
            Self::LoadingReplay => "opening",
            Self::Replay => "replay",
            Self::ReplayEnd => "replay_end",
            Self::Editor => "editor",
            Self::SaveAs => "save_as",
            Self::Replace => "replace",
            Self::Unsaved => "unsaved",
            Self::Recover => "recover",
            Self::Generate => "generate",
            Self::ImportPicture => "import",
            Self::GoToSquare => "go_to",
        }
    }
}
