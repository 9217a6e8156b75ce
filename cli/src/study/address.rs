//! What a link starts with when it is made apart from the server.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;

use kosoado_study::server::{last_address, local_url};
use kosoado_study::settings::Settings;

/// Where the server listens unless it is told otherwise.
pub const DEFAULT_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 8080);

/// The study's `public_url`, or else the address that its server has or last had.
pub fn link_address(data: &Path, settings: &Settings) -> String {
    let last = last_address(data);
    let local = local_url(last.unwrap_or(DEFAULT_ADDRESS));
    if settings.public_url.is_empty() {
        let reason = if last.is_some() { "the server's latest address" } else { "where a server listens by default" };
        errln!("public_url is not set in study.toml, so links start with {local}, {reason}.");
    }
    settings.address(&local).into()
}
