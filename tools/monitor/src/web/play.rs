//! `/play`: the web client, and the sockets by which it joins the game.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Extension, Router};
use bolo_runtime::GameHandle;
use futures_util::{SinkExt, StreamExt, stream};
use subtle::ConstantTimeEq;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::access::OUTSIDE_NETWORKS;
use super::caller::{Caller, is_same_origin};
use super::client_files::{ClientFile, FILES, PAGE};
use super::routes::ActivitySignal;

/// More than a station keeps, waiting callers included, so that it is the station that picks who goes.
const MAX_SOCKETS: usize = 224;
const MAX_MESSAGE_BYTES: usize = 64 * 1024;
const READ_BYTES: usize = 8 * 1024;
/// A socket that takes nothing for this long is closed.
const SEND_TIMEOUT: Duration = Duration::from_secs(10);
/// Sockets go to this game's other stations too, and a replay may be anywhere that its link says.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self'; connect-src 'self' ws: wss: https:; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";
/// What a copy of the program says if it has no web client.
pub const NOT_BUILT: &str = "This copy of Bolo was built without its web client. The packages have it. \
    In a checkout, run `cargo web`, and then try again.\n";
const NOT_LISTENING: &str = "Nobody can join through this station, since it listens on no address. \
    On serial cables it needs --listen.\n";
const OTHER_SITE: &str = "Sockets are only for pages that a station of this game has served.\n";

#[derive(Clone)]
struct Play {
    game: GameHandle,
    sockets: Arc<Semaphore>,
}

pub(super) fn router(game: GameHandle) -> Router {
    let mut router = Router::new()
        .route("/play", get(page))
        .route("/play/", get(async || Redirect::temporary("../play")))
        .route("/play/socket", get(socket));
    for file in &FILES[1..] {
        let path = format!("/{}", file.path.trim_end_matches(".gz"));
        router = router.route(
            &path,
            get(async |Extension(activity), headers: HeaderMap| asset(file, &headers, activity)),
        );
    }
    router.with_state(Play { game, sockets: Arc::new(Semaphore::new(MAX_SOCKETS)) })
}

/// A private game's page needs no token: it holds nothing of the game, and asks for the password.
async fn page(
    State(Play { game, .. }): State<Play>,
    Extension(caller): Extension<Caller>,
) -> Response {
    if caller.is_outside() && !game.is_public() && !game.has_password() {
        return (StatusCode::FORBIDDEN, OUTSIDE_NETWORKS).into_response();
    } else if game.tunnel().is_none() {
        return (StatusCode::NOT_FOUND, NOT_LISTENING).into_response();
    }
    let Some(page) = PAGE.read() else { return (StatusCode::NOT_FOUND, NOT_BUILT).into_response() };
    let page =
        String::from_utf8_lossy(&page).replace("data-station=\"no\"", "data-station=\"yes\"");
    let headers = [
        (header::CONTENT_TYPE, PAGE.content_type),
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
    ];
    (headers, page).into_response()
}

/// A browser keeps it, and asks each time whether it has changed: the station may be of a new version.
fn asset(file: &ClientFile, asked: &HeaderMap, activity: ActivitySignal) -> Response {
    let Some(bytes) = file.read() else {
        return (StatusCode::NOT_FOUND, NOT_BUILT).into_response();
    };
    let tag = format!("\"{:016x}\"", xxhash_rust::xxh3::xxh3_64(&bytes));
    let is_cached =
        asked.get(header::IF_NONE_MATCH).is_some_and(|it| it.as_bytes().ends_with(tag.as_bytes()));
    let headers = [
        (header::CONTENT_TYPE, file.content_type),
        (header::CACHE_CONTROL, "no-cache"),
        (header::ETAG, &tag),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    if is_cached {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    let length = [(header::CONTENT_LENGTH, bytes.len())];
    let mut response = (headers, length, slow_link_body(bytes, activity)).into_response();
    if file.path.ends_with(".gz") {
        response.headers_mut().insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
    response
}

/// Each piece that is taken counts as activity, so a download may outlast the idle timeout.
fn slow_link_body(bytes: Bytes, activity: ActivitySignal) -> Body {
    let pieces = (0..bytes.len()).step_by(READ_BYTES).map(move |start| {
        activity.notify_one();
        Ok::<_, Infallible>(bytes.slice(start..bytes.len().min(start + READ_BYTES)))
    });
    Body::from_stream(stream::iter(pieces))
}

/// A page that another station served has been in the game, and shows that by the ring's ticket.
async fn socket(
    State(Play { game, sockets }): State<Play>,
    Extension(caller): Extension<Caller>,
    (uri, headers): (Uri, HeaderMap),
    upgrade: WebSocketUpgrade,
) -> Response {
    let Some(tunnel) = game.tunnel().cloned() else {
        return (StatusCode::NOT_FOUND, NOT_LISTENING).into_response();
    };
    let offered = uri.query().and_then(|query| query.strip_prefix("ticket="));
    let is_right = |(ours, theirs): (String, &str)| ours.as_bytes().ct_eq(theirs.as_bytes()).into();
    if !is_same_origin(&headers) && !tunnel.ring_ticket().zip(offered).is_some_and(is_right) {
        tracing::debug!(?caller, "refused a socket from another site's page");
        return (StatusCode::FORBIDDEN, OTHER_SITE).into_response();
    }
    let Ok(permit) = sockets.try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "There are too many sockets open.\n")
            .into_response();
    };
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.read_buffer_size(READ_BYTES).on_upgrade(async move |socket| {
        relay(socket, tunnel.open(SocketAddr::new(caller.ip, 0), caller.is_outside())).await;
        drop(permit);
    })
}

/// Carries bytes both ways until either end closes.
async fn relay(socket: WebSocket, station: DuplexStream) {
    let (mut to_page, mut from_page) = socket.split();
    let (mut from_station, mut to_station) = tokio::io::split(station);
    let up = async {
        while let Some(Ok(message)) = from_page.next().await {
            match message {
                Message::Binary(bytes) if to_station.write_all(&bytes).await.is_ok() => {}
                Message::Ping(_) | Message::Pong(_) => {}
                _ => break,
            }
        }
    };
    let down = async {
        let mut buffer = vec![0; READ_BYTES];
        while let Ok(length @ 1..) = from_station.read(&mut buffer).await {
            let sending = to_page.send(Message::binary(buffer[..length].to_vec()));
            if !matches!(timeout(SEND_TIMEOUT, sending).await, Ok(Ok(()))) {
                return;
            }
        }
        let _ = timeout(SEND_TIMEOUT, to_page.close()).await;
    };
    tokio::select! {
        () = up => {}
        () = down => {}
    }
}

#[test]
fn a_download_signals_activity_for_each_piece_that_is_taken() {
    use futures_util::FutureExt;

    let activity = ActivitySignal::default();
    let body = slow_link_body(vec![7; 2 * READ_BYTES + 1].into(), activity.clone());
    let mut pieces = body.into_data_stream();
    for length in [READ_BYTES, READ_BYTES, 1] {
        assert!(activity.notified().now_or_never().is_none());
        assert_eq!(pieces.next().now_or_never().flatten().unwrap().unwrap().len(), length);
        assert!(activity.notified().now_or_never().is_some());
    }
}
