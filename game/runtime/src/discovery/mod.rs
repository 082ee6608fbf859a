//! Finding games on the LAN, by multicast DNS. Every station announces itself and names its game,
//! and a browser gathers the stations of each game into one [`LanGame`].

mod advert;
mod announcer;
mod browser;
mod listing;

pub(crate) use announcer::announce;
pub use browser::LanBrowser;
pub use listing::LanGame;

const SERVICE_TYPE: &str = "_bolo-ring._tcp.local.";
