// Keeps the class of the highest dot / sqrt(norm), exactly: each dot's square meets the other's norm.
// A class whose norm is 0 scores 0, and the lowest index wins a tie.
module ranking #(
    parameter int CLASSES     = 4,
    parameter int DOT_BITS    = 17,
    parameter int NORM_BITS   = 24,
    parameter bit EQUAL_NORMS = 0
) (
    input  logic                        clk,
    input  logic                        rst_n,
    input  logic                        in_valid,
    output logic        [         31:0] class_index,  // Of the score that comes next.
    input  logic signed [ DOT_BITS-1:0] dot,
    input  logic        [NORM_BITS-1:0] norm,
    output logic                        out_valid,
    input  logic                        out_ready,
    output logic        [         31:0] prediction
);
  localparam int CLASS_BITS = $clog2(CLASSES + 1);

  logic [CLASS_BITS-1:0] best_class;
  logic signed [DOT_BITS-1:0] best_dot;
  logic outranks;

  wire signed [DOT_BITS-1:0] own_dot = !EQUAL_NORMS && norm == 0 ? 0 : dot;
  wire leads = in_valid && (class_index == 0 || outranks);

  if (EQUAL_NORMS) begin : g_dots
    assign outranks = own_dot > best_dot;
  end else begin : g_cosines
    localparam int SQUARE_BITS = 2 * DOT_BITS;
    localparam int CROSS_BITS = SQUARE_BITS + NORM_BITS;

    logic [SQUARE_BITS-1:0] best_square;
    logic [NORM_BITS-1:0] best_norm;

    wire [DOT_BITS-1:0] size = own_dot < 0 ? -own_dot : own_dot;
    wire [SQUARE_BITS-1:0] square = SQUARE_BITS'(size) * SQUARE_BITS'(size);
    wire [CROSS_BITS-1:0] own = CROSS_BITS'(square) * CROSS_BITS'(best_norm);
    wire [CROSS_BITS-1:0] other = CROSS_BITS'(best_square) * CROSS_BITS'(norm);

    assign outranks = own_dot > 0 && best_dot > 0 ? own > other
                    : own_dot < 0 && best_dot < 0 ? own < other : own_dot > best_dot;
    always_ff @(posedge clk) if (leads) {best_square, best_norm} <= {square, norm};
  end

  counter #(CLASSES) u_class (.clk, .restart(!rst_n), .advance(in_valid), .stride(1), .value(class_index));

  assign prediction = 32'(best_class);
  always_ff @(posedge clk) begin
    if (leads) {best_class, best_dot} <= {class_index[CLASS_BITS-1:0], own_dot};
    out_valid <= rst_n && (out_valid ? !out_ready : in_valid && class_index == CLASSES - 1);
  end
endmodule
