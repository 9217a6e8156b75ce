//! The server of a rehearsal, in a process of its own so that it can be killed and measured.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

pub(super) struct ServerProcess {
    child: Child,
    address: SocketAddr,
    /// Starts it again on the same port.
    command: Command,
    peak_kilobytes: Option<u64>,
}

impl ServerProcess {
    pub fn start(program: &Path, data: &Path, overrides: &str) -> Result<Self> {
        let command = |port: u16| {
            let mut command = Command::new(program);
            command
                .args(["study", "serve", "--port", &port.to_string(), "--rehearsing", overrides, "--data"])
                .arg(data);
            // It stops when its input closes, so it does not outlive a rehearsal that is itself killed.
            command.stdin(Stdio::piped()).stdout(Stdio::piped());
            command
        };
        let (child, address) = spawn(&mut command(0))?;
        Ok(Self { child, address, command: command(address.port()), peak_kilobytes: None })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn kill_and_restart(&mut self) -> Result<()> {
        self.kill();
        self.child = spawn(&mut self.command)?.0;
        Ok(())
    }

    /// Kills it, and returns the most memory that it has held, in megabytes. Only Linux tells.
    pub fn finish(mut self) -> Option<u64> {
        self.kill();
        self.peak_kilobytes.map(|kilobytes| (kilobytes * 1024).div_ceil(1_000_000))
    }

    fn kill(&mut self) {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        self.peak_kilobytes = self.peak_kilobytes.max(peak);
        // Both fail only if it has already gone.
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

/// Returns once the server listens.
fn spawn(command: &mut Command) -> Result<(Child, SocketAddr)> {
    let mut child = command.spawn().context("cannot start the server")?;
    let mut address = String::new();
    BufReader::new(child.stdout.take().context("the server has no output")?).read_line(&mut address)?;
    Ok((child, address.trim().parse().context("the server did not start")?))
}
