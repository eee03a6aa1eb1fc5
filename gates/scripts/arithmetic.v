// How Yosys builds sums and products, so that they come out as full adders.

// A narrow signed sum is a ripple of full adders. Yosys makes a wide one look ahead, and joins
// unsigned ones into carry-save trees, which sign extension would bloat.
(* techmap_celltype = "$add $sub" *)
module ripple #(
    parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1, _TECHMAP_CELLTYPE_ = ""
) (
    input  signed [A_WIDTH-1:0] A,
    input  signed [B_WIDTH-1:0] B,
    output        [Y_WIDTH-1:0] Y
);
  localparam SUBTRACTS = _TECHMAP_CELLTYPE_ == "$sub";

  wire _TECHMAP_FAIL_ = !A_SIGNED || Y_WIDTH > 24;
  wire [Y_WIDTH-1:0] a = A, b = B;
  wire [Y_WIDTH:0] carry;

  assign carry[0] = SUBTRACTS;
  \$fa #(.WIDTH(Y_WIDTH)) adders (.A(a), .B(SUBTRACTS ? ~b : b), .C(carry[Y_WIDTH-1:0]), .X(carry[Y_WIDTH:1]), .Y(Y));
endmodule

// A product is an unsigned sum of rows, after Baugh and Wooley: a bit of negative weight is inverted,
// and a constant makes up for it. A square keeps one of each two equal bits, at twice the weight.
(* techmap_celltype = "$mul" *)
module rows #(
    parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1,
    parameter _TECHMAP_BITS_CONNMAP_ = 0, _TECHMAP_CONNMAP_A_ = 0, _TECHMAP_CONNMAP_B_ = 1
) (
    input  [A_WIDTH-1:0] A,
    input  [B_WIDTH-1:0] B,
    output [Y_WIDTH-1:0] Y
);
  localparam SQUARE = A_WIDTH == B_WIDTH && _TECHMAP_CONNMAP_A_ == _TECHMAP_CONNMAP_B_;
  localparam [Y_WIDTH-1:0] ONE = 1;
  localparam [Y_WIDTH-1:0] MAKE_UP =
      A_SIGNED ? (ONE << A_WIDTH - 1) + (ONE << B_WIDTH - 1) - (ONE << A_WIDTH + B_WIDTH - 1) : 0;

  reg [Y_WIDTH-1:0] row, sum;
  integer i, j;

  wire [1023:0] _TECHMAP_DO_ = "proc; opt_expr; opt_clean";
  always @* begin
    sum = MAKE_UP;
    for (i = 0; i < A_WIDTH; i = i + 1) begin
      row = 0;
      for (j = SQUARE ? i : 0; j < B_WIDTH && i + j + (SQUARE && j > i) < Y_WIDTH; j = j + 1) begin
        row[i+j+(SQUARE && j > i)] =
            SQUARE && j == i ? A[i] : A_SIGNED && (i == A_WIDTH - 1) != (j == B_WIDTH - 1) ? !(A[i] & B[j]) : A[i] & B[j];
      end
      sum = sum + row;
    end
  end
  assign Y = sum;
endmodule
