//! An iroh endpoint that calls its relay and its peers, and nobody else.

use iroh::dns::DnsResolver;
use iroh::endpoint::{PortmapperConfig, QuicTransportConfig, presets};
use iroh::tls::CaTlsConfig;
use iroh::{Endpoint, RelayMode, SecretKey, Watcher};
use rustls_pki_types::CertificateDer;
use rustls_pki_types::pem::PemObject;

use crate::{InviteError, Relay};

pub(crate) const ALPN: &[u8] = b"bolo-invite/1";
/// Names a file of certificates to trust too, for a relay whose own is not from a public authority.
const CERTIFICATES_VARIABLE: &str = "BOLO_RELAY_CA";

/// With no `relay`, it uses iroh's public ones.
pub(crate) async fn bind(key: SecretKey, relay: Option<&Relay>) -> Result<Endpoint, InviteError> {
    // A call is one stream, so nobody can have this station buffer for more.
    let transport = QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(1_u8.into())
        .max_concurrent_uni_streams(0_u8.into())
        .datagram_receive_buffer_size(None);
    // The usual preset also publishes the key in n0's DNS, and falls back on public name servers.
    Endpoint::builder(presets::Minimal)
        .secret_key(key)
        .alpns(vec![ALPN.into()])
        .relay_mode(relay.map_or(RelayMode::Default, |it| RelayMode::custom([it.0.clone()])))
        .portmapper_config(PortmapperConfig::Disabled)
        .dns_resolver(DnsResolver::builder().with_system_defaults().disable_fallback().build())
        .ca_tls_config(CaTlsConfig::embedded().with_extra_roots(own_certificates()?))
        .transport_config(transport.build())
        .bind()
        .await
        .map_err(InviteError::system)
}

fn own_certificates() -> Result<Vec<CertificateDer<'static>>, InviteError> {
    let Some(path) = std::env::var_os(CERTIFICATES_VARIABLE) else { return Ok(Vec::new()) };
    let read = CertificateDer::pem_file_iter(path).and_then(Iterator::collect);
    read.map_err(|cause| InviteError::system(format_args!("{CERTIFICATES_VARIABLE}: {cause}")))
}

/// The relay that it is connected to, if any.
pub(crate) fn home_relay(endpoint: &Endpoint) -> Option<Relay> {
    let relays = endpoint.home_relay_status().get();
    relays.iter().find(|it| it.is_connected()).map(|it| Relay(it.url().clone()))
}

/// The code names one relay, so the endpoint must not move to another of the public ones.
pub(crate) async fn keep_only(endpoint: &Endpoint, relay: &Relay) {
    for other in RelayMode::Default.relay_map().urls::<Vec<_>>().iter().filter(|&it| *it != relay.0)
    {
        endpoint.remove_relay(other).await;
    }
}
