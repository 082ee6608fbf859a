//! Who may see the game on the web: whoever has the token of a private game, and otherwise whoever
//! could join the game.

use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use bolo_runtime::GameHandle;

use super::Token;
use super::caller::Caller;

const NEEDS_TOKEN: &str = "This game is private. Open the whole address that its monitor printed, \
    which ends in ?token=..., or send the header \"Authorization: Bearer TOKEN\".\n";
pub(super) const OUTSIDE_NETWORKS: &str = "This game is shown only on its own networks. You are not on \
    one, or have come through a proxy or by a public name. Its host can give it a password, or open it \
    to everyone with --public.\n";

#[derive(Clone)]
pub(super) enum Access {
    Token(Token),
    /// This game's own networks, or everyone while it is public.
    SameAsGame(GameHandle),
}

pub(super) async fn check(State(access): State<Access>, request: Request, next: Next) -> Response {
    // The query is not logged, since it can hold a token.
    let client = request.extensions().get::<Caller>().copied();
    match access {
        Access::Token(token) if !offered_tokens(&request).any(|it| token.matches(it)) => {
            tracing::debug!(?client, "refused a web request without the right token");
            let challenge = [(header::WWW_AUTHENTICATE, "Bearer")];
            (StatusCode::UNAUTHORIZED, challenge, NEEDS_TOKEN).into_response()
        }
        Access::SameAsGame(game) if !game.is_public() && client.is_none_or(Caller::is_outside) => {
            tracing::debug!(?client, "refused a web request from outside the game's networks");
            (StatusCode::FORBIDDEN, OUTSIDE_NETWORKS).into_response()
        }
        _ => next.run(request).await,
    }
}

/// The tokens in the query and in the header. Both count, since a proxy may use the header for its
/// own login.
fn offered_tokens(request: &Request) -> impl Iterator<Item = &str> {
    let mut query = request.uri().query().unwrap_or_default().split('&');
    let in_query = query.find_map(|pair| pair.strip_prefix("token="));
    let in_header = (request.headers().get(header::AUTHORIZATION))
        .and_then(|value| value.to_str().ok()?.split_once(' '))
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        .map(|(_, token)| token.trim());
    in_query.into_iter().chain(in_header)
}
