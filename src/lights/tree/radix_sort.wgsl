// A stable radix sort of (key, value) pairs, a byte of the key a step. Each workgroup takes one stretch of the pairs.
//   1. count_digits: how often each digit occurs in each stretch.
//   2. move_pairs: sum those counts to where the stretch's digits go, and move its pairs there in order.
// The pairs go back and forth between the two halves of their buffer.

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
var<workgroup> next_place: array<u32, DIGITS>;
// For each digit, a bit for each thread whose pair has it.
var<workgroup> holders: array<atomic<u32>, DIGITS * MASK_WORDS>;

struct Stretch {
  first: u32,
  end: u32,
  source: u32,
  destination: u32,
}

fn stretch_of(workgroup: u32, workgroups: u32, thread: u32) -> Stretch {
  if (thread == 0u) { shared_pair_count = job.pair_count * job.wanted; }
  let count = workgroupUniformLoad(&shared_pair_count);
  let size = (count + workgroups * DIGITS - 1u) / (workgroups * DIGITS) * DIGITS;
  let source = (step & 1u) * count;
  return Stretch(min(workgroup * size, count), min((workgroup + 1u) * size, count), source, count - source);
}

fn digit_of(pair: vec2u) -> u32 { return (pair.x >> (8u * step)) & 0xFFu; }

@compute @workgroup_size(DIGITS)
fn count_digits(@builtin(workgroup_id) workgroup: vec3u, @builtin(num_workgroups) workgroups: vec3u,
                @builtin(local_invocation_index) thread: u32) {
  atomicStore(&histogram[thread], 0u);
  let stretch = stretch_of(workgroup.x, workgroups.x, thread);
  for (var i = stretch.first + thread; i < stretch.end; i += DIGITS) {
    atomicAdd(&histogram[digit_of(pairs[stretch.source + i])], 1u);
  }
  workgroupBarrier();
  digit_counts[workgroup.x * DIGITS + thread] = atomicLoad(&histogram[thread]);
}

@compute @workgroup_size(DIGITS)
fn move_pairs(@builtin(workgroup_id) workgroup: vec3u, @builtin(num_workgroups) workgroups: vec3u,
              @builtin(local_invocation_index) thread: u32) {
  let stretch = stretch_of(workgroup.x, workgroups.x, thread);
  if (stretch.first == stretch.end) { return; }

  // Here a thread stands for the digit of its number.
  for (var word = 0u; word < MASK_WORDS; word++) { atomicStore(&holders[word * DIGITS + thread], 0u); }
  var total = 0u;
  var place = 0u;
  for (var other = 0u; other < workgroups.x; other++) {
    if (other == workgroup.x) { place = total; }
    total += digit_counts[other * DIGITS + thread];
  }
  next_place[thread] = total;
  workgroupBarrier();
  for (var lower = 0u; lower < thread; lower++) { place += next_place[lower]; }
  workgroupBarrier();

  for (var first = stretch.first; first < stretch.end; first += DIGITS) {
    let has_pair = first + thread < stretch.end;
    let pair = pairs[stretch.source + min(first + thread, stretch.end - 1u)];
    let digit = digit_of(pair);
    next_place[thread] = place;
    if (has_pair) { atomicOr(&holders[thread / 32u * DIGITS + digit], 1u << (thread % 32u)); }
    workgroupBarrier();

    var rank = countOneBits(atomicLoad(&holders[thread / 32u * DIGITS + digit]) & ((1u << (thread % 32u)) - 1u));
    for (var word = 0u; word < thread / 32u; word++) {
      rank += countOneBits(atomicLoad(&holders[word * DIGITS + digit]));
    }
    if (has_pair) { pairs[stretch.destination + next_place[digit] + rank] = pair; }
    workgroupBarrier();

    for (var word = 0u; word < MASK_WORDS; word++) {
      place += countOneBits(atomicExchange(&holders[word * DIGITS + thread], 0u));
    }
    workgroupBarrier();
  }
}
