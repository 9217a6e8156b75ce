//! Where the server listens, kept in the data folder for the commands that make links.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::Path;

use anyhow::{Context, Result};

const ADDRESS_FILE: &str = "address";

/// Notes that the study in `data` is served at `address`.
///
/// # Errors
/// If the file `address` cannot be written.
pub fn record_address(data: &Path, address: SocketAddr) -> Result<()> {
    let file = data.join(ADDRESS_FILE);
    std::fs::write(&file, format!("{address}\n")).with_context(|| format!("cannot write {}", file.display()))
}

/// Where the study in `data` is served, or last was. `None` before its first server.
pub fn last_address(data: &Path) -> Option<SocketAddr> {
    std::fs::read_to_string(data.join(ADDRESS_FILE)).ok()?.trim().parse().ok()
}

/// How a browser on this machine reaches a server that listens at `address`. Browsers refuse `0.0.0.0`.
pub fn local_url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    format!("http://{address}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_on_every_interface_is_reached_through_loopback() {
        let url = |address: &str| local_url(address.parse().unwrap());
        assert_eq!(url("0.0.0.0:81"), "http://127.0.0.1:81");
        assert_eq!(url("[::]:81"), "http://[::1]:81");
        assert_eq!(url("192.0.2.7:81"), "http://192.0.2.7:81");
    }
}
