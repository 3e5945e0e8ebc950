// Shared with C++.
struct PoolUse {
  // The records that this view has asked for, whether or not they fitted.
  cursor: atomic<u32>,
  // These two are of all views since they were last read.
  most_wanted: atomic<u32>,
  // Those have too many lights.
  has_unrecordable_points: atomic<u32>,
}
