// ABC's gates for constants.
module ZERO (output Y);
  assign Y = 0;
endmodule

module ONE (output Y);
  assign Y = 1;
endmodule
