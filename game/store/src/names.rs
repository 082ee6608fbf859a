//! What a player is called. The login name is only ever a suggestion, for the player to accept.

use bolo_core::role::Role;
use bolo_core::text::Name;

/// `typed` as a name, unless nothing is left of it.
pub fn chosen(typed: &str) -> Option<Name> {
    Some(Name::new(typed)).filter(|name| !name.as_str().is_empty())
}

/// The name of a player or onlooker who has chosen none.
pub fn anonymous(role: Role) -> Name {
    Name::new(match role {
        Role::Spectator => "Spectator",
        Role::Monitor => "Monitor",
        Role::Player => "Player",
    })
}

/// The user's login name, which is often a real name. Never send, announce or record it before the
/// player has accepted it.
pub fn login_name() -> Option<Name> {
    ["USER", "USERNAME"].into_iter().find_map(|variable| chosen(&std::env::var(variable).ok()?))
}
