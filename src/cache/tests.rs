//! The cache, with a table that is small enough to build many times.

use std::sync::mpsc;
use std::thread;

use rubik_tables::{BadTable, Build, BuildProgress};
use tempfile::TempDir;

use super::*;

/// It spans two blocks of the checksum, and ends off a cache line.
const TABLE: Table =
    Table { name: "counting", checksum: 0xf35d_0c6d_7841_d05d, bytes: 5_000_003, build: || Box::new(Counting(false)) };

/// Fills the table on its second burst.
struct Counting(bool);

impl Build for Counting {
    fn advance(&mut self, table: &mut [u8]) -> Result<BuildProgress, BadTable> {
        assert!(table.iter().all(|&byte| byte == 0) && table.as_ptr().addr().is_multiple_of(64));
        if !std::mem::replace(&mut self.0, true) {
            return Ok(BuildProgress::Building(0.5));
        }
        table.copy_from_slice(&contents());
        Ok(BuildProgress::Done)
    }
}

fn contents() -> Vec<u8> {
    (0..TABLE.bytes).map(|index| (index % 251) as u8).collect()
}

fn empty_cache() -> (TempDir, Cache) {
    let folder = TempDir::new().unwrap();
    let cache = Cache::at(folder.path().join("not yet made"));
    (folder, cache)
}

/// Gets the table, checks its contents, and names what happened on the way.
fn get_with(cache: &Cache, table: &Table, mut also: impl FnMut(&Event)) -> String {
    let mut events = Vec::new();
    let memory = cache.get(table, |event| {
        also(&event);
        events.push(match event {
            Event::Waiting => "waiting",
            Event::Damaged => "damaged",
            Event::Started => "started",
            Event::Building(_) => "building",
            Event::Finished(Ok(())) => "saved",
            Event::Finished(Err(_)) => "unsaved",
        });
    });
    let memory = memory.unwrap();
    let bytes: &[u8] = memory.contents();
    assert!(bytes == contents() && bytes.as_ptr().addr().is_multiple_of(64));
    events.join(" ")
}

fn get(cache: &Cache) -> String {
    get_with(cache, &TABLE, |_| {})
}

#[test]
fn a_table_is_built_once_and_can_be_removed() {
    let (_folder, cache) = empty_cache();
    assert_eq!(cache.check(&TABLE), Ok(Condition::Missing));
    assert_eq!(get(&cache), "started building saved");
    assert_eq!(get(&cache), "");
    assert_eq!(cache.check(&TABLE), Ok(Condition::Intact));
    assert!(cache.remove(&TABLE).unwrap());
    assert!(!cache.remove(&TABLE).unwrap());
    assert_eq!(cache.check(&TABLE), Ok(Condition::Missing));
}

#[test]
fn a_damaged_file_is_built_again() {
    let (_folder, cache) = empty_cache();
    get(&cache);
    let whole = fs::read(cache.path(&TABLE)).unwrap();
    let flipped = [0, 4_500_000, whole.len() - 1].map(|place| {
        let mut bytes = whole.clone();
        bytes[place] ^= 1;
        bytes
    });
    let cut = [0, 4096, whole.len() - 1].map(|length| whole[..length].to_vec());
    for bytes in flipped.into_iter().chain(cut).chain([[&whole[..], &[0]].concat(), vec![0; whole.len()]]) {
        fs::write(cache.path(&TABLE), bytes).unwrap();
        assert_eq!(cache.check(&TABLE), Ok(Condition::Damaged));
        assert_eq!(get(&cache), "damaged started building saved");
        assert_eq!(cache.check(&TABLE), Ok(Condition::Intact));
    }
}

#[test]
fn a_file_from_a_release_with_other_contents_is_not_used() {
    let (_folder, cache) = empty_cache();
    get(&cache);
    let changed = Table { checksum: TABLE.checksum + 1, ..TABLE };
    assert_eq!(cache.check(&changed), Ok(Condition::Damaged));
    // Nor is a build whose contents have changed while its checksum has not.
    let error = cache.get(&changed, drop).unwrap_err();
    assert!(error.to_string().contains(&format!("{:#018x}", TABLE.checksum)), "{error}");
}

#[test]
fn what_a_killed_build_leaves_does_no_harm() {
    let (_folder, cache) = empty_cache();
    get(&cache);
    let partial = cache.path(&TABLE).with_extension("partial");
    fs::rename(cache.path(&TABLE), &partial).unwrap();
    assert_eq!(get(&cache), "started building saved");
    assert!(!partial.exists());
}

#[test]
fn a_second_build_waits_for_the_first_and_loads_its_table() {
    let (_folder, cache) = empty_cache();
    let (waiting, second_waits) = mpsc::channel();
    let second = || get_with(&cache, &TABLE, |_| waiting.send(()).unwrap());
    thread::scope(|scope| {
        let mut other = None;
        let first = get_with(&cache, &TABLE, |event| {
            if matches!(event, Event::Started) {
                other = Some(scope.spawn(second));
                second_waits.recv().unwrap();
            }
        });
        assert_eq!(first, "started building saved");
        assert_eq!(other.unwrap().join().unwrap(), "waiting");
    });
}

#[test]
fn a_folder_that_cannot_be_written_costs_only_time() {
    // Permissions do not stop the superuser, but a file in the folder's place stops everyone.
    let (_folder, cache) = empty_cache();
    fs::write(cache.folder(), "").unwrap();
    assert_eq!(get(&cache), "started building unsaved");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_costs_only_time_and_leaves_nothing() {
    let (_folder, cache) = empty_cache();
    fs::create_dir(cache.folder()).unwrap();
    std::os::unix::fs::symlink("/dev/full", cache.path(&TABLE).with_extension("partial")).unwrap();
    assert_eq!(get(&cache), "started building unsaved");
    assert!(!cache.remove(&TABLE).unwrap());
}

#[test]
fn a_table_too_large_for_the_machine_is_refused_before_anything_is_made() {
    let (_folder, cache) = empty_cache();
    let error = cache.get(&Table { bytes: 1 << 45, ..TABLE }, |event| panic!("{event:?}")).err().unwrap();
    assert!(matches!(error, TableError::TooLarge { .. }));
    assert!(!cache.folder().exists());
}

#[test]
fn a_table_that_fails_its_own_checks_is_not_stored() {
    struct Failing;
    impl Build for Failing {
        fn advance(&mut self, _: &mut [u8]) -> Result<BuildProgress, BadTable> {
            Err(BadTable("it overstates a distance".to_owned()))
        }
    }

    let (_folder, cache) = empty_cache();
    let error = cache.get(&Table { build: || Box::new(Failing), ..TABLE }, drop).err().unwrap();
    assert!(error.to_string().contains("overstates"));
    assert_eq!(cache.check(&TABLE), Ok(Condition::Missing));
}
