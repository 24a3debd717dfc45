// Every threshold of the mover. A length is in pixels unless it says otherwise.

// Casts
export const SKIN = 0.01; // Too little to see, and well above the tolerance of an overlap.
export const ROUNDING = 1e-9; // Two lengths that differ by less are one length, rounded in two ways.
export const LEAST_MOTION = 1e-6; // Less is no progress.
export const TIE_BREAK = 1e-3; // Of the tolerance. A face that is met more squarely counts as this much nearer.
export const NO_TURN = 1e-12; // Radians. What rounding leaves of no turn.
export const LEAST_MARGIN = 16; // Blockers are gathered this far around a mover, or half its size if that is more.
export const FEW = 32; // Up to this many blockers are sorted as they come.
export const MAX_SLICES = 4096; // However long a motion is, it is cut no finer.
export const MAX_WALK = 32_768; // The longest way along surfaces that one move takes.
export const MAX_CASTS = 2_000_000; // More than the roughest way of that length needs.
export const RECENT_HITS = 8; // On a long walk, a face that comes again is among this many of the last.

// Stairs of pixels
export const STAIR = 1.75; // The tallest stair of a turned mask is √2. This clears it, and not two pixels.
export const TALLEST_RISER = 2.25; // A slope of up to 63 degrees has risers of two.
export const LONGEST_TREAD = 8; // A face that goes on for this long is a surface of its own, and no stair.
export const LARGEST_PIXEL = 1 / 4; // Of the mover's size. A larger pixel, if larger than the mover's own, is a wall.
export const MAX_PIXEL_RATIO = 4; // Neighbours whose pixels differ by more are not one surface.
export const STRAY = 0.9; // How far stairs stray from the slope that they stand for.
export const LIP = 0.75; // Lifts a pointed foot out of a notch between the treads of a turned mask.

// Walking
export const GROUND_GAP = 1 / 16; // Ground this near below is stood on.
export const GROUND_PROBE = 4; // A shorter probe would slip, within the tolerance, along a nearly upright face.
export const TOEHOLD = 1 / 4; // How far onto a ledge one step goes.
export const STRIDE = 4; // How far a walker goes over level ground before it looks down again.
export const FAR_PROBE = 10; // How far it feels for the slope as a whole,
export const NEAR_PROBE = 4; // and for a way off the stair that it is on.
export const NORMAL_ERROR = 0.175; // Radians. Smoothed normals are good to about this much.
export const MAX_GRADE = 16; // The rise of the steepest slope that probes follow, of about 86 degrees.
export const WIDEST_JITTER = 3; // No jitter on the stairs of a steep slope is wider or taller.

// Sliding
export const TRIAL_LENGTH = 32; // A move that loses ground is tried again for this far,
export const MAX_TRIALS = 48; // but no more than this many times,
export const LEAST_GAIN = 1 / 8; // and is made if that gets it this far ahead.
export const HEAD_ON = 0.58; // The tangent of 30 degrees. A motion this near to a face's normal may slip round a corner.
export const MAX_SLIP_PLACES = 64; // How many shifts to each side a slip tries.

// One-way surfaces
export const STEEPEST_EDGE = 0.02; // The cosine of about 89 degrees. A steeper edge is a side.
export const STEEPEST_TOP = 0.5; // The cosine of 60 degrees. A steeper face is a side to a mover that is not falling.
export const LEAST_NUDGE = 0.75; // A game that sets the feet this much lower means them to go through.

// Depenetration
export const FARTHEST_SHIFT = 2; // Of its size. A mover that the game has put down farther away has no past there.
export const LEAST_PUSH_OUT = 16; // By default it steps out by twice its size, or by this much if that is more.
export const AXIS_GROWTH = 1 / 32; // How much farther out each next place along an axis is, once that is over a pixel,
export const SQUARE_GROWTH = 1 / 5; // and each next square.
export const WORTH_TRYING = 0.9; // Of the shortest way so far. No farther place is tried.
export const MAX_PLACES = 6; // The most places on half a side of a square. A turned blocker has no tight fits, and needs half.
export const LEAST_LEAN = 0.2; // The sine of about 12 degrees. Ground whose normal leans more is a slope.
export const SAMPLE_GAPS = 4; // Sample points stand on a grid with this many gaps each way,
export const SAMPLE_INSET = 0.11; // and the outer ones this far inside the outline.
