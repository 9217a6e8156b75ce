//! `kosoado study`, run in a test's folder, where the study is in its default place.

use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, TcpStream};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use kosoado_study::store;
use tempfile::TempDir;
use tungstenite::WebSocket;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_kosoado");

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        std::fs::create_dir(folder.data()).unwrap();
        folder
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn data(&self) -> PathBuf {
        self.join("study-data")
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(&self.0).arg("study").args(arguments.split(' '));
        // SAFETY: `signal` may be called after a fork. The tests themselves may be running under nohup.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGHUP, libc::SIG_DFL);
                Ok(())
            });
        }
        command
    }

    /// What the command prints if it succeeds, or its complaint.
    pub fn run(&self, arguments: &str) -> Result<String, String> {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    pub fn serve(&self) -> Server {
        Server::start(&mut self.command("serve --port 0"))
    }
}

/// It is killed when it is dropped.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, signal: i32) {
        // SAFETY: it takes no pointer, and the child keeps its id until it has been waited for.
        assert_eq!(unsafe { libc::kill(self.0.id() as i32, signal) }, 0);
    }

    pub fn wait(&mut self) -> ExitStatus {
        wait_for(|| self.0.try_wait().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Server {
    pub process: Process,
    pub address: SocketAddr,
}

impl Server {
    /// Returns once it listens.
    pub fn start(command: &mut Command) -> Self {
        let mut process = Process(command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(process.0.stdout.take().unwrap()).lines().map(Result::unwrap);
        let address = lines.find_map(|line| line.strip_prefix("Listening on ")?.split(',').next()?.parse().ok());
        Self { process, address: address.expect("the server starts") }
    }

    pub fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    /// The open socket of someone who has been admitted.
    pub fn admit(&self, worker: &str) -> WebSocket<TcpStream> {
        let (mut socket, _) = tungstenite::client(format!("ws://{}/socket", self.address), self.stream()).unwrap();
        socket.send(serde_json::json!({ "worker": worker }).to_string().into()).unwrap();
        while !socket.read().unwrap().to_text().unwrap().contains("\"view\"") {}
        socket
    }

    pub fn stop(mut self, signal: i32) {
        self.process.signal(signal);
        let status = self.process.wait();
        assert!(status.success(), "signal {signal}: {status}");
    }
}

pub fn wait_for<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The number of rows in a table of the recordings.
pub fn count(data: &Path, table: &str) -> i64 {
    store::open(data).unwrap().query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
}

pub fn worker_ids(data: &Path) -> Vec<String> {
    store::Workers::open(data).unwrap().all().unwrap().into_iter().map(|worker| worker.id).collect()
}
