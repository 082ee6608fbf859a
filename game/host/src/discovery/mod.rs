//! Finding games on the LAN, by multicast DNS. Every station announces itself and names its game,
//! and a browser gathers the stations of each game into one [`Sighting`].

mod advert;
mod announcer;
mod browser;
mod listing;

pub(crate) use announcer::announce;
pub use browser::Browser;
pub use listing::Sighting;

const SERVICE_TYPE: &str = "_bolo-ring._tcp.local.";
