//! How fast one connection is read. A faster client is made to wait, and loses nothing.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

/// How far ahead of its rate a client may be.
const BURST: Duration = Duration::from_secs(2);

pub(super) struct Allowance {
    bytes_a_second: f64,
    /// Each frame counts as at least this many bytes.
    least_cost: usize,
    /// The time by which the traffic so far is paid for.
    paid: Instant,
}

impl Allowance {
    /// 128 frames a second. A drag at 65 samples a second takes about a third of the bytes.
    pub fn for_acts() -> Self {
        Self { bytes_a_second: 64.0 * 1024.0, least_cost: 512, paid: Instant::now() }
    }

    /// Forty times what speech takes, so that a minute offline holds up the present for under a second.
    pub fn for_sound() -> Self {
        Self { bytes_a_second: 256.0 * 1024.0, least_cost: 256, paid: Instant::now() }
    }

    pub async fn spend(&mut self, bytes: usize) {
        let now = Instant::now();
        let cost = Duration::from_secs_f64(bytes.max(self.least_cost) as f64 / self.bytes_a_second);
        self.paid = self.paid.max(now) + cost;
        if self.paid > now + BURST {
            sleep_until(self.paid - BURST).await;
        }
    }
}
