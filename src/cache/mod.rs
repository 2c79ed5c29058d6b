//! Large tables, kept in a folder. Nothing is written to disk unless the caller asks this module for a table.
//!
//! A file is a table's contents, and is used only if they have the checksum that the table pins. It is written under
//! another name and then renamed, and is never changed afterwards, so a reader sees a whole file or none. The cache only
//! ever saves time: a table that cannot be loaded is built again, and one that cannot be saved is used from memory.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use memmap2::Mmap;

use crate::TableError;
use crate::tables::{LoadedTable, Table, TableBuild, TableMemory, memory};

/// A folder of tables.
///
/// ```no_run
/// use rubik::cache::Cache;
/// use rubik::{Method, Options, Solver};
///
/// let options = Options { method: Method::Optimal, ..Options::default() };
/// let solver = Solver::with_source(&options, |table| Cache::user().get(table, drop))?;
/// # Ok::<(), rubik::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cache {
    folder: PathBuf,
}

/// What happens on the way to a table that cannot simply be loaded.
#[derive(Debug)]
pub enum Event {
    /// Another process is building it, and this one waits for that.
    Waiting,
    /// The stored copy is truncated, corrupted or from another release.
    Damaged,
    /// The build starts.
    Started,
    /// This fraction of the build is done.
    Building(f32),
    /// The table is built, and stored for next time unless there is an error.
    Finished(io::Result<()>),
}

/// The state of a stored table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    /// It has not been built.
    Missing,
    /// It is unreadable, truncated, corrupted or from another release.
    Damaged,
    /// It matches its checksum.
    Intact,
}

impl Cache {
    /// The folder that `RUBIK_CACHE_DIR` names, or else `rubik` in the user's cache folder.
    pub fn user() -> Self {
        let chosen = std::env::var_os("RUBIK_CACHE_DIR").filter(|folder| !folder.is_empty());
        Self::at(chosen.map_or_else(|| dirs::cache_dir().unwrap_or_default().join("rubik"), PathBuf::from))
    }

    /// The cache in `folder`, which is created when the first table is stored.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// Where the tables are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The file that holds `table`, once it is built.
    pub fn path(&self, table: &Table) -> PathBuf {
        self.file(table, "table")
    }

    /// Loads `table`, or builds it on the current rayon pool and stores it.
    ///
    /// # Errors
    /// If it does not fit in the free memory, or fails its own checks.
    pub fn get(&self, table: &Table, mut report: impl FnMut(Event)) -> Result<LoadedTable, TableError> {
        memory::check_room(table)?;
        let found = match self.load(table) {
            Ok(mapped) => return Ok(on_huge_pages(table, mapped)),
            Err(condition) => condition,
        };
        let lock = self.lock(table, || report(Event::Waiting));
        // Another process may have stored it since the first look.
        if let Ok(mapped) = self.load(table) {
            return Ok(on_huge_pages(table, mapped));
        }
        if found == Condition::Damaged {
            report(Event::Damaged);
        }
        let build = TableBuild::new(table)?;
        report(Event::Started);
        let built = build.run(|fraction| report(Event::Building(fraction)))?;
        report(Event::Finished(lock.and_then(|_held| self.save(table, built.contents()))));
        Ok(built)
    }

    /// The size of the stored copy of `table`, if there is one.
    pub fn bytes_stored(&self, table: &Table) -> Option<u64> {
        fs::metadata(self.path(table)).ok().map(|metadata| metadata.len())
    }

    /// Reads the whole of the stored copy of `table`, and compares it with its checksum.
    ///
    /// # Errors
    /// If the copy is too large to map into memory, which says nothing of its condition.
    pub fn check(&self, table: &Table) -> Result<Condition, TableError> {
        if self.path(table).exists() {
            memory::zeroed(table, table.bytes)?;
        }
        Ok(self.load(table).err().unwrap_or(Condition::Intact))
    }

    /// Deletes `table` and whatever a killed build of it left, and says whether there was either.
    ///
    /// # Errors
    /// If a file cannot be deleted.
    pub fn remove(&self, table: &Table) -> io::Result<bool> {
        let files = [self.path(table), self.file(table, "partial")];
        let present: Vec<_> = files.iter().filter(|file| file.exists()).collect();
        present.iter().try_for_each(fs::remove_file)?;
        Ok(!present.is_empty())
    }

    fn file(&self, table: &Table, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", table.name))
    }

    #[expect(unsafe_code)]
    fn load(&self, table: &Table) -> Result<LoadedTable, Condition> {
        let absent = || if self.path(table).exists() { Condition::Damaged } else { Condition::Missing };
        let file = File::open(self.path(table)).map_err(|_| absent())?;
        // SAFETY: the cache replaces and deletes its files but never changes one, so the mapped bytes stay as they are.
        let map = unsafe { Mmap::map(&file) }.map_err(|_| Condition::Damaged)?;
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        LoadedTable::checked(table, map).map_err(|_| Condition::Damaged)
    }

    /// The sole right to build `table`. The system takes it back when its holder ends, however that happens.
    fn lock(&self, table: &Table, on_wait: impl FnOnce()) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let file = File::create(self.file(table, "lock"))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                on_wait();
                file.lock()?;
            }
            outcome => outcome?,
        }
        Ok(file)
    }

    /// Nothing waits for the disk: a file that a power cut leaves incomplete fails its checksum.
    fn save(&self, table: &Table, contents: &[u8]) -> io::Result<()> {
        let partial = self.file(table, "partial");
        let written = fs::write(&partial, contents);
        written.and_then(|()| fs::rename(&partial, self.path(table))).inspect_err(|_| drop(fs::remove_file(&partial)))
    }
}

/// A search waits on memory, and huge pages spare it most misses in the address cache. A recent Linux maps a file with
/// them, which is quickest to load and is shared between processes. Where it has not, a copy pays for itself within a
/// second of searching.
fn on_huge_pages(table: &Table, mapped: LoadedTable) -> LoadedTable {
    let is_small = huge_mapped_bytes().is_some_and(|huge| huge < mapped.contents().len() / 2);
    match is_small.then(|| TableMemory::zeroed(table)) {
        Some(Ok(memory)) => mapped.copied_to(memory),
        _ => mapped,
    }
}

/// How much of its files this process has mapped with huge pages. Only Linux says.
fn huge_mapped_bytes() -> Option<usize> {
    let usage = fs::read_to_string("/proc/self/smaps_rollup").ok()?;
    let kilobytes: usize = usage.split_once("FilePmdMapped:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes * 1024)
}

#[cfg(test)]
mod tests;
