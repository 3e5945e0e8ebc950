// A stable LSD radix sort of (key, value) pairs, one byte of the key in each step. Each workgroup takes one chunk of
// the pairs.
//   1. count_digits builds a histogram of each chunk's digits.
//   2. move_pairs turns the histograms into output offsets by a prefix sum, and scatters its chunk in order.
// The pairs ping-pong between the two halves of their buffer.

const DIGITS = 256u;
const MASK_WORDS = DIGITS / 32u;

struct Job {
  // Whether to sort at all.
  wanted: u32,
  pair_count: u32,
}

// wgpu-native does not zero workgroup memory, so each kernel does.
var<workgroup> shared_pair_count: u32;
var<workgroup> histogram: array<atomic<u32>, DIGITS>;
var<workgroup> next_offset: array<u32, DIGITS>;
// For each digit, a mask of the threads whose pair has that digit.
var<workgroup> thread_masks: array<atomic<u32>, DIGITS * MASK_WORDS>;

struct Chunk {
  first: u32,
  end: u32,
  source: u32,
  destination: u32,
}

fn chunk_of(workgroup: u32, workgroups: u32, thread: u32) -> Chunk {
  if (thread == 0u) { shared_pair_count = job.pair_count * job.wanted; }
  let count = workgroupUniformLoad(&shared_pair_count);
  let size = (count + workgroups * DIGITS - 1u) / (workgroups * DIGITS) * DIGITS;
  let source = (step & 1u) * count;
  return Chunk(min(workgroup * size, count), min((workgroup + 1u) * size, count), source, count - source);
}

fn digit_of(pair: vec2u) -> u32 { return (pair.x >> (8u * step)) & 0xFFu; }

@compute @workgroup_size(DIGITS)
fn count_digits(@builtin(workgroup_id) workgroup: vec3u, @builtin(num_workgroups) workgroups: vec3u,
                @builtin(local_invocation_index) thread: u32) {
  atomicStore(&histogram[thread], 0u);
  let chunk = chunk_of(workgroup.x, workgroups.x, thread);
  for (var i = chunk.first + thread; i < chunk.end; i += DIGITS) {
    atomicAdd(&histogram[digit_of(pairs[chunk.source + i])], 1u);
  }
  workgroupBarrier();
  digit_counts[workgroup.x * DIGITS + thread] = atomicLoad(&histogram[thread]);
}

@compute @workgroup_size(DIGITS)
fn move_pairs(@builtin(workgroup_id) workgroup: vec3u, @builtin(num_workgroups) workgroups: vec3u,
              @builtin(local_invocation_index) thread: u32) {
  let chunk = chunk_of(workgroup.x, workgroups.x, thread);
  if (chunk.first == chunk.end) { return; }

  // For the prefix sum, thread n handles digit n.
  for (var word = 0u; word < MASK_WORDS; word++) { atomicStore(&thread_masks[word * DIGITS + thread], 0u); }
  var total = 0u;
  var offset = 0u;
  for (var other = 0u; other < workgroups.x; other++) {
    if (other == workgroup.x) { offset = total; }
    total += digit_counts[other * DIGITS + thread];
  }
  next_offset[thread] = total;
  workgroupBarrier();
  for (var lower = 0u; lower < thread; lower++) { offset += next_offset[lower]; }
  workgroupBarrier();

  for (var first = chunk.first; first < chunk.end; first += DIGITS) {
    let has_pair = first + thread < chunk.end;
    let pair = pairs[chunk.source + min(first + thread, chunk.end - 1u)];
    let digit = digit_of(pair);
    next_offset[thread] = offset;
    if (has_pair) { atomicOr(&thread_masks[thread / 32u * DIGITS + digit], 1u << (thread % 32u)); }
    workgroupBarrier();

    // A pair's rank is the number of lower threads with the same digit, which keeps the sort stable.
    var rank = countOneBits(atomicLoad(&thread_masks[thread / 32u * DIGITS + digit]) & ((1u << (thread % 32u)) - 1u));
    for (var word = 0u; word < thread / 32u; word++) {
      rank += countOneBits(atomicLoad(&thread_masks[word * DIGITS + digit]));
    }
    if (has_pair) { pairs[chunk.destination + next_offset[digit] + rank] = pair; }
    workgroupBarrier();

    for (var word = 0u; word < MASK_WORDS; word++) {
      offset += countOneBits(atomicExchange(&thread_masks[word * DIGITS + thread], 0u));
    }
    workgroupBarrier();
  }
}
