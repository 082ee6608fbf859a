//! What each address answers. Nothing here can change the game.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router, middleware};
use parking_lot::Mutex;
use tokio::sync::{Notify, watch};

use super::access::{self, Access};
use super::metrics;
use super::sampler::{Events, Sampler};

/// Fewer than there may be connections, so that the other addresses still answer.
const MAX_BROWSERS: usize = 400;
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'";

pub(super) type SharedSampler = Arc<Mutex<Sampler>>;
/// Notified whenever a connection is ready for more, which shows that its browser still reads.
pub(super) type ActivitySignal = Arc<Notify>;

macro_rules! page_files {
    ($($kind:literal: $($name:literal)+;)+) => {
        &[$($((concat!("/", $name), $kind, include_str!(concat!("../../page/", $name))),)+)+]
    };
}

const PAGE: &str = include_str!("../../page/index.html");
/// These hold nothing of the game, and a browser asks for them with no token.
const FILES: &[(&str, &str, &str)] = page_files! {
    "text/css; charset=utf-8": "style.css";
    "image/svg+xml": "icon.svg";
    "text/javascript; charset=utf-8": "camera.js" "chart.js" "dom.js" "feed.js" "field.js"
        "follow.js" "ground.js" "join.js" "main.js" "motion.js" "palette.js" "panels.js" "ring.js"
        "scores.js" "sprites.js";
};
const FONTS: [(&str, &[u8]); 2] = [
    ("/regular.ttf", include_bytes!("../../../../assets/fonts/Play-Regular.ttf")),
    ("/bold.ttf", include_bytes!("../../../../assets/fonts/Play-Bold.ttf")),
];

pub(super) fn router(sampler: SharedSampler, access: Access) -> Router {
    let mut router = Router::new()
        .route("/", get(async || (uncached("text/html; charset=utf-8"), PAGE)))
        .route("/api/state", get(state))
        .route("/metrics", get(metrics))
        .route("/events", get(events))
        .route_layer(middleware::from_fn_with_state(access, access::check))
        .fallback(async || (StatusCode::NOT_FOUND, "Try /, /api/state or /metrics.\n"));
    for &(path, kind, text) in FILES {
        router = router.route(path, get(async move || (uncached(kind), text)));
    }
    for (path, font) in FONTS {
        let headers =
            [(header::CONTENT_TYPE, "font/ttf"), (header::CACHE_CONTROL, "max-age=86400")];
        router = router.route(path, get(async move || (headers, font)));
    }
    let secured = async |response: Response| {
        let policy = (header::CONTENT_SECURITY_POLICY, POLICY);
        // The page's address can hold a token.
        let referrer = (header::REFERRER_POLICY, "no-referrer");
        ([policy, referrer, (header::X_CONTENT_TYPE_OPTIONS, "nosniff")], response)
    };
    router.layer(middleware::map_response(secured)).with_state(sampler)
}

fn uncached(kind: &'static str) -> [(HeaderName, &'static str); 2] {
    [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "no-store")]
}

async fn state(State(sampler): State<SharedSampler>) -> impl IntoResponse {
    (uncached("application/json"), sampler.lock().recent().json())
}

async fn metrics(State(sampler): State<SharedSampler>) -> impl IntoResponse {
    (uncached(metrics::CONTENT_TYPE), sampler.lock().recent().metrics())
}

async fn events(
    State(sampler): State<SharedSampler>,
    Extension(activity): Extension<ActivitySignal>,
) -> Response {
    let mut sampler = sampler.lock();
    if sampler.browsers() >= MAX_BROWSERS {
        let refusal = format!("{MAX_BROWSERS} browsers are watching already, which is the most.\n");
        return (StatusCode::SERVICE_UNAVAILABLE, refusal).into_response();
    }
    let feed = EventStream::new(sampler.subscribe());
    let stream = futures_util::stream::unfold((feed, activity), |(mut feed, activity)| async {
        activity.notify_one();
        Some((Ok::<_, Infallible>(feed.next().await?), (feed, activity)))
    });
    // Asks a proxy in front to pass each event on at once.
    let unbuffered = [("x-accel-buffering", "no")];
    (uncached("text/event-stream"), unbuffered, Body::from_stream(stream)).into_response()
}

/// One browser's place in the events. It queues nothing: what it was too slow for is skipped.
struct EventStream {
    latest: watch::Receiver<Events>,
    sent: Events,
}

impl EventStream {
    fn new(latest: watch::Receiver<Events>) -> Self {
        Self { latest, sent: Events::default() }
    }

    async fn next(&mut self) -> Option<Bytes> {
        loop {
            if let Some(event) = self.first_unsent() {
                return Some(event);
            }
            self.latest.changed().await.ok()?;
        }
    }

    fn first_unsent(&mut self) -> Option<Bytes> {
        let latest = self.latest.borrow_and_update();
        let mut pairs = self.sent.iter_mut().zip(latest.iter());
        let (sent, event) = pairs.find(|(sent, event)| sent.as_ptr() != event.as_ptr())?;
        sent.clone_from(event);
        Some(event.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_browser_is_sent_only_the_latest_of_what_has_changed() {
        let events = watch::Sender::<Events>::default();
        let mut feed = EventStream::new(events.subscribe());
        let mut drain = || std::iter::from_fn(|| feed.first_unsent()).collect::<Vec<_>>();
        let publish = |topic: usize, text: String| events.send_modify(|it| it[topic] = text.into());
        publish(0, "terrain".to_owned());
        publish(6, "first".to_owned());
        assert_eq!(drain(), ["terrain", "first"]);
        (0..=1000).for_each(|count| publish(6, count.to_string()));
        assert_eq!(drain(), ["1000"]);
    }
}
