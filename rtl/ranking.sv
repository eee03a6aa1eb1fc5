// Keeps the class of the highest dot / sqrt(norm), exactly: each dot's square meets the other's norm.
// A class whose norm is 0 scores 0, and the lowest index wins a tie.
module ranking #(
    parameter int CLASSES     = 4,
    parameter int DOT_BITS    = 17,
    parameter int NORM_BITS   = 24,
    parameter bit EQUAL_NORMS = 0,
    // Without equal norms: the first holds a score still for the multipliers, and the second its square.
    parameter int CYCLES      = 0
) (
    input  logic                        clk,
    input  logic                        rst_n,
    input  logic                        in_valid,
    input  logic signed [ DOT_BITS-1:0] dot,
    input  logic        [NORM_BITS-1:0] norm,
    output logic                        out_valid,
    input  logic                        out_ready,
    output logic        [         31:0] prediction
);
  localparam int CLASS_BITS = $clog2(CLASSES + 1);

  logic [31:0] class_index;
  logic [CLASS_BITS-1:0] best_class;
  logic signed [DOT_BITS-1:0] own_dot, best_dot;
  logic valid, outranks;

  wire leads = valid && (class_index == 0 || outranks);

  if (EQUAL_NORMS) begin : g_dots
    wire unused = &norm;
    assign {valid, own_dot} = {in_valid, dot};
    assign outranks = own_dot > best_dot;
  end else begin : g_cosines
    localparam int SQUARE_BITS = 2 * DOT_BITS - 1;
    localparam int CROSS_BITS = SQUARE_BITS + NORM_BITS;

    logic held_valid;
    logic signed [DOT_BITS-1:0] held_dot;
    logic [SQUARE_BITS-1:0] own_square, best_square;
    logic [NORM_BITS-1:0] held_norm, own_norm, best_norm;

    wire signed [SQUARE_BITS-1:0] square = SQUARE_BITS'(held_dot) * SQUARE_BITS'(held_dot);
    wire [CROSS_BITS-1:0] own = CROSS_BITS'(own_square) * CROSS_BITS'(best_norm);
    wire [CROSS_BITS-1:0] other = CROSS_BITS'(best_square) * CROSS_BITS'(own_norm);

    delay #(DOT_BITS + NORM_BITS, CYCLES > 0 ? 1 : 0) u_score (
        .clk, .rst_n, .in_valid, .in_data({norm == 0 ? DOT_BITS'(0) : dot, norm}),
        .out_valid(held_valid), .out_data({held_dot, held_norm}));
    delay #(DOT_BITS + NORM_BITS + SQUARE_BITS, CYCLES > 1 ? 1 : 0) u_square (
        .clk, .rst_n, .in_valid(held_valid), .in_data({held_dot, held_norm, square}),
        .out_valid(valid), .out_data({own_dot, own_norm, own_square}));

    assign outranks = own_dot > 0 && best_dot > 0 ? own > other
                    : own_dot < 0 && best_dot < 0 ? own < other : own_dot > best_dot;
    always_ff @(posedge clk) if (leads) {best_square, best_norm} <= {own_square, own_norm};
  end

  counter #(CLASSES) u_class (.clk, .restart(!rst_n), .advance(valid), .stride(1), .value(class_index));

  assign prediction = 32'(best_class);
  always_ff @(posedge clk) begin
    if (leads) {best_class, best_dot} <= {class_index[CLASS_BITS-1:0], own_dot};
    out_valid <= rst_n && (out_valid ? !out_ready : valid && class_index == CLASSES - 1);
  end
endmodule
