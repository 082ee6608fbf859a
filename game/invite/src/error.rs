//! What can go wrong with an invite.

/// Each displays as one plain line, which never quotes a code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InviteError {
    #[error("this invite code is mistyped or cut short: copy all of it again")]
    Mistyped,
    #[error("this invite is from another version of Bolo: you and its host need the same one")]
    Outdated,
    #[error("this invite has been withdrawn: ask its host for a new one")]
    Withdrawn,
    #[error(
        "the relay {0} cannot be reached: check its address, its certificate, and your connection to the internet"
    )]
    RelayUnreachable(String),
    #[error("none of iroh's public relays can be reached: check your connection to the internet")]
    PublicRelaysUnreachable,
    #[error("the host of this invite does not answer: they have left the game, or are offline")]
    HostAbsent,
    #[error("this invite is for the relay {0}, but --relay or your settings allow only another")]
    OtherRelay(String),
    #[error("a remote or a spectator cannot take guests: ask the host to invite them")]
    NotGateway,
    #[error(
        "the host of this invite has no room for a guest just now, or is not on the game's ring"
    )]
    NoGateway,
    #[error("a relay is an address such as https://relay.example, of at most 200 characters")]
    BadRelay,
    #[error(
        "this station listens on no address, so it cannot invite: on serial cables it needs --listen"
    )]
    NotListening,
    #[error("cannot keep the invite in {path}: {cause}")]
    File { path: String, cause: String },
    #[error("cannot go on to the internet: {0}")]
    System(String),
}

impl InviteError {
    pub(crate) fn system(cause: impl ToString) -> Self {
        Self::System(cause.to_string())
    }
}
