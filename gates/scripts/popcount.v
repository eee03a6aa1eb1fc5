// A sum of single bits is a balanced tree of full adders. Yosys's own has long chains.
(* techmap_celltype = "$macc" *)
module sum_of_bits #(parameter A_WIDTH = 0, B_WIDTH = 0, Y_WIDTH = 0, CONFIG = 0, CONFIG_WIDTH = 0) (
    input  [A_WIDTH-1:0] A,
    input  [B_WIDTH-1:0] B,
    output [Y_WIDTH-1:0] Y
);
  wire _TECHMAP_FAIL_ = A_WIDTH > 0;

  count_ones #(.COUNT(B_WIDTH), .Y_WIDTH(Y_WIDTH)) count (.BITS(B), .Y(Y));
endmodule

// Each adder takes three bits from the head of a queue, and puts their sum at its tail. The carries
// are counted in the same way.
module count_ones #(parameter COUNT = 1, Y_WIDTH = 1) (
    input  [  COUNT-1:0] BITS,
    output [Y_WIDTH-1:0] Y
);
  localparam ADDERS = COUNT / 2;

  wire [3*ADDERS:0] queue;
  wire [ADDERS:0] carries;
  genvar i;

  assign queue[2*ADDERS:0] = BITS;
  assign Y[0] = queue[3*ADDERS];
  for (i = 0; i < ADDERS; i = i + 1) begin
    \$fa #(.WIDTH(1)) adder (.A(queue[3*i]), .B(queue[3*i+1]), .C(queue[3*i+2]), .X(carries[i]), .Y(queue[2*ADDERS+1+i]));
  end
  if (Y_WIDTH > 1 && ADDERS > 0) begin
    count_ones #(.COUNT(ADDERS), .Y_WIDTH(Y_WIDTH - 1)) higher (.BITS(carries[ADDERS-1:0]), .Y(Y[Y_WIDTH-1:1]));
  end else if (Y_WIDTH > 1) begin
    assign Y[Y_WIDTH-1:1] = 0;
  end
endmodule
