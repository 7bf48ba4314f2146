// Stream compaction in one workgroup: each thread has a run of items, and a prefix sum says where its survivors go.

const SIEVE_THREADS = 128u;

var<workgroup> run_counts: array<u32, SIEVE_THREADS>;

// The first of a thread's items, and the one after its last.
fn run_of(thread: u32, first: u32, end: u32) -> vec2<u32> {
    let each = (end - first + SIEVE_THREADS - 1u) / SIEVE_THREADS;
    return min(first + vec2(thread, thread + 1u) * each, vec2(end));
}

// How many survive in the runs before this thread's.
fn first_of_run(thread: u32, survivors: u32) -> u32 {
    run_counts[thread] = survivors;
    workgroupBarrier();
    var before = 0u;
    for (var other = 0u; other < thread; other++) {
        before += run_counts[other];
    }
    return before;
}
