//! Memory for a table that is read at random.
//!
//! Such reads wait on the processor's cache of addresses as much as on memory itself, and huge pages spare them most of
//! that. So where there is an operating system, this asks for them.

/// Zeroed bytes that start on a cache line.
pub struct Memory {
    block: system::Block,
    bytes: usize,
}

impl Memory {
    /// So many bytes, if the system grants them. Nothing is taken from other programs until they are written to.
    pub fn zeroed(bytes: usize) -> Option<Self> {
        Some(Self { block: system::zeroed(bytes)?, bytes })
    }
}

impl AsRef<[u8]> for Memory {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.block[..])[..self.bytes]
    }
}

impl AsMut<[u8]> for Memory {
    #[inline]
    fn as_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.block[..])[..self.bytes]
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod system {
    const HUGE_PAGE: usize = 1 << 21;

    pub type Block = memmap2::MmapMut;

    pub fn zeroed(bytes: usize) -> Option<Block> {
        // Linux starts a mapping on a huge page if it is a whole number of them.
        let rounded = if bytes < HUGE_PAGE { bytes } else { bytes.checked_next_multiple_of(HUGE_PAGE)? };
        let block = Block::map_anon(rounded).ok()?;
        #[cfg(target_os = "linux")]
        let _ = block.advise(memmap2::Advice::HugePage);
        Some(block)
    }
}

#[cfg(target_arch = "wasm32")]
mod system {
    use bytemuck::{Pod, Zeroable};

    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C, align(64))]
    pub struct CacheLine([u8; 64]);

    pub type Block = Box<[CacheLine]>;

    pub fn zeroed(bytes: usize) -> Option<Block> {
        bytemuck::try_zeroed_slice_box(bytes.div_ceil(size_of::<CacheLine>())).ok()
    }
}
