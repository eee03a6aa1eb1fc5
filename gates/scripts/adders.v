// Splits Yosys's rows of full adders into single ones. One with a constant input, or the same input
// twice, is less than a full adder, and becomes plain logic.
(* techmap_celltype = "$fa" *)
module single_adders #(
    parameter WIDTH = 1,
    parameter _TECHMAP_BITS_CONNMAP_ = 0, _TECHMAP_CONNMAP_A_ = 0, _TECHMAP_CONNMAP_B_ = 0, _TECHMAP_CONNMAP_C_ = 0
) (
    input  [WIDTH-1:0] A, B, C,
    output [WIDTH-1:0] X, Y
);
  // The numbers up to 3 stand for constants.
  localparam a = _TECHMAP_CONNMAP_A_, b = _TECHMAP_CONNMAP_B_, c = _TECHMAP_CONNMAP_C_;

  genvar i;
  if (WIDTH > 1) begin
    for (i = 0; i < WIDTH; i = i + 1) \$fa #(.WIDTH(1)) adder (.A(A[i]), .B(B[i]), .C(C[i]), .X(X[i]), .Y(Y[i]));
  end else if (a < 4 || b < 4 || c < 4 || a == b || b == c || a == c) begin
    assign Y = A ^ B ^ C;
    assign X = A & B | C & (A | B);
  end else begin
    wire _TECHMAP_FAIL_ = 1;
  end
endmodule
