// Lists the corners of the puffs that are there to be drawn. Most are not. It keeps their order, so that every run
// blends them alike.

import package::bindings::spray::{corners_out, draw_out, listed, puffs};
import package::sieve::{SIEVE_THREADS, first_of_run, run_of};

@compute @workgroup_size(SIEVE_THREADS)
fn sieve_puffs(@builtin(local_invocation_index) thread: u32) {
    let run = run_of(thread, listed.first, listed.end);
    var count = 0u;
    for (var slot = run.x; slot < run.y; slot++) {
        count += u32(puffs[slot].opacity > 0.0);
    }
    var next = 6u * first_of_run(thread, count);
    for (var slot = run.x; slot < run.y; slot++) {
        if puffs[slot].opacity > 0.0 {
            for (var corner = 0u; corner < 6u; corner++) {
                corners_out[next + corner] = 4u * slot + corner - select(0u, 2u, corner > 2u);
            }
            next += 6u;
        }
    }
    if thread == SIEVE_THREADS - 1u {
        draw_out[0] = next;
        draw_out[1] = 1u;
    }
}
