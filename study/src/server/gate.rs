//! Limits on connections: in all, and from one address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, PoisonError};

use axum::http::HeaderMap;

use crate::settings::Entry;

/// In a minute, an address may open this many times its limit of open connections.
const OPENINGS_A_MINUTE: usize = 4;

pub(super) struct Gate {
    most: usize,
    most_per_address: usize,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    /// Each open connection holds a clone of this, and of its address's token.
    all: Arc<()>,
    addresses: HashMap<IpAddr, (Arc<()>, usize)>,
    minute: i64,
}

/// A place in the gate's counts, given back when dropped.
pub(super) struct Pass {
    _tokens: (Arc<()>, Option<Arc<()>>),
}

impl Gate {
    pub fn new(entry: &Entry) -> Self {
        Self { most: entry.max_connections, most_per_address: entry.connections_per_address, counts: Mutex::default() }
    }

    pub fn pass(&self, now: i64, address: Option<IpAddr>) -> Option<Pass> {
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::replace(&mut counts.minute, now / 60_000) != now / 60_000 {
            counts.addresses.retain(|_, (token, openings)| {
                *openings = 0;
                Arc::strong_count(token) > 1
            });
        }
        let all = (Arc::strong_count(&counts.all) <= self.most).then(|| counts.all.clone())?;
        let Some(address) = address else { return Some(Pass { _tokens: (all, None) }) };
        let (token, openings) = counts.addresses.entry(address).or_default();
        if Arc::strong_count(token) > self.most_per_address || *openings / OPENINGS_A_MINUTE >= self.most_per_address {
            return None;
        }
        *openings += 1;
        Some(Pass { _tokens: (all, Some(token.clone())) })
    }
}

/// The address to count against. A proxy on this machine is believed, and this machine itself has no limit.
pub(super) fn client_address(peer: IpAddr, headers: &HeaderMap) -> Option<IpAddr> {
    // The last entry is the one that the proxy wrote; earlier ones came from the client.
    let forwarded = || {
        headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
    };
    let address: IpAddr = if peer.to_canonical().is_loopback() { forwarded()? } else { peer };
    Some(match address.to_canonical() {
        // One subscriber has a whole /64.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    })
}
