//! The links that are made apart from the server.

use crate::program::Folder;

#[test]
fn links_have_the_address_that_the_server_has_or_last_had() {
    let folder = Folder::new();
    std::fs::write(folder.data().join("study.toml"), "platform = 'links'").unwrap();
    assert!(folder.run("links 1").unwrap().starts_with("http://127.0.0.1:8080/?id="));

    let server = folder.serve();
    let start = format!("http://{}/", server.address);
    let check_links = || {
        for link in ["annotator aki", "links 1"].map(|arguments| folder.run(arguments).unwrap()) {
            assert!(link.starts_with(&start), "{link}");
        }
    };
    check_links();
    assert!(folder.run("serve --port 0").unwrap_err().contains("another server"));
    server.stop(libc::SIGTERM);
    check_links();
    // A rehearsal's server takes a port of its own, which is of no use to anyone.
    folder.run("rehearse --pairs 1 --seconds 1").unwrap();
    check_links();
}
