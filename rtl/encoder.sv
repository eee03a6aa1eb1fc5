// Encodes a sample in groups of UNITS places. A group takes a step for each chunk of TERMS terms,
// and leaves in pieces that fit the stream. It starts only when the next stage has room for the whole
// query, and then never stalls.
//
//   step:  read the tables  ->  add a chunk  ->  take a piece  ->  delay  ->  pack
module encoder #(
    parameter  int KIND         = 1,    // 1 locality, 2 banded, 3 ID-level, 4 patch
    parameter  int FEATURES     = 64,
    parameter  int FEATURE_BITS = 8,
    parameter  int COLUMNS      = 1,
    parameter  int OFFSET_BITS  = 0,
    parameter  int PLACES       = 256,  // The sums that it forms,
    parameter  int DIMENSIONS   = 256,  // and those that it keeps.
    parameter  int WINDOW       = 12,
    parameter  int LEVELS       = 100,
    parameter  int QUERY_BITS   = 1,
    parameter  int UNITS        = 16,
    parameter  int TERMS        = 1,    // Above 1 only for a band or a patch.
    parameter  int PIPELINE     = 4,    // At least 3.
    parameter  int WIDTH        = 256,  // At least QUERY_BITS.
    localparam int SAMPLE_BITS  = FEATURES * FEATURE_BITS,
    localparam int ROW_BITS     = OFFSET_BITS > 0 ? UNITS * OFFSET_BITS : 1
) (
    input  logic                   clk,
    input  logic                   rst_n,
    input  logic                   full,
    input  logic [SAMPLE_BITS-1:0] sample,
    output logic                   done,
    output logic                   item_read,
    output logic [           31:0] item_address,
    input  logic [UNITS*TERMS-1:0] item_data,
    output logic                   side_read,
    output logic [           31:0] side_address,
    input  logic [      UNITS-1:0] side_data,
    output logic                   offset_read,
    output logic [           31:0] offset_address,
    input  logic [   ROW_BITS-1:0] offset_data,
    output logic                   out_valid,
    input  logic                   out_ready,
    output logic [      WIDTH-1:0] out_data
);
  function automatic int gcd(input int a, input int b);
    for (gcd = a; b != 0; b = a) begin
      a   = gcd % b;
      gcd = b;
    end
  endfunction

  localparam bit LOCALITY = KIND == 1, ID_LEVEL = KIND == 3, PATCH = KIND == 4;
  localparam bit PRUNED = PLACES != DIMENSIONS;
  localparam int ALL_TERMS = ID_LEVEL ? FEATURES : PATCH ? WINDOW * WINDOW : WINDOW;
  localparam int PART_BITS = $clog2((ALL_TERMS << (ID_LEVEL ? 0 : FEATURE_BITS - 1)) + 1) + 1;
  localparam int SUM_BITS = OFFSET_BITS > 0 ? PART_BITS + 1 : PART_BITS;
  // The groups that only fill locality's first window.
  localparam int LEAD = LOCALITY ? (WINDOW + UNITS - 2) / UNITS : 0;
  localparam int GROUPS = LEAD + (PLACES + UNITS - 1) / UNITS;
  localparam int CHUNKS = LOCALITY ? 1 : (ALL_TERMS + TERMS - 1) / TERMS;
  localparam int PIECE = UNITS < WIDTH / QUERY_BITS ? UNITS : WIDTH / QUERY_BITS;
  localparam int PIECES = (UNITS + PIECE - 1) / PIECE;
  localparam int STEPS = CHUNKS + PIECES - 1;

  // Read the tables.
  localparam int PADDING = LOCALITY ? LEAD * UNITS - (WINDOW - 1) : 0;
  localparam int FIRST_FEATURE = (FEATURES - PADDING % FEATURES) % FEATURES;
  localparam int GROUP_STRIDE =
      ((ID_LEVEL ? 0 : UNITS) + FEATURES - (CHUNKS - 1) * TERMS % FEATURES) % FEATURES;

  logic finished;
  logic [31:0] group, step, feature;

  wire restart = !rst_n || done;
  wire active = full && out_ready && !finished;
  wire ends_group = active && step == STEPS - 1;
  wire ends_sample = ends_group && group == GROUPS - 1;
  wire last_chunk = step == CHUNKS - 1;
  assign item_read = active && step < CHUNKS;
  assign offset_read = OFFSET_BITS > 0 && active && step == 0;
  assign offset_address = OFFSET_BITS > 0 ? group : 0;

  counter #(STEPS) u_step (.clk, .restart, .advance(active), .stride(1), .value(step));
  counter #(GROUPS) u_group (.clk, .restart, .advance(ends_group), .stride(1), .value(group));
  counter #(GROUPS * CHUNKS) u_row (.clk, .restart, .advance(item_read), .stride(1), .value(item_address));
  counter #(FEATURES, FIRST_FEATURE) u_feature (
      .clk, .restart, .advance(item_read), .stride(last_chunk ? GROUP_STRIDE : TERMS % FEATURES),
      .value(feature));
  always_ff @(posedge clk) finished <= !restart && (finished || ends_sample);

  // Add a chunk.
  localparam logic [SUM_BITS-1:0] START = SUM_BITS'(ID_LEVEL ? -FEATURES : 0);

  logic adding, adds_first, adds_last;
  logic [UNITS-1:0] kept;
  logic [UNITS*PART_BITS-1:0] parts;
  logic [UNITS*SUM_BITS-1:0] starts, sums;

  if (OFFSET_BITS > 0) begin : g_offsets
    always_comb begin
      for (int unit = 0; unit < UNITS; unit++) begin
        starts[unit*SUM_BITS+:SUM_BITS] = START + SUM_BITS'($signed(offset_data[unit*OFFSET_BITS+:OFFSET_BITS]));
      end
    end
  end else begin : g_no_offsets
    wire unused = offset_data;
    assign starts = {UNITS{START}};
  end

  delay #(2) u_adding (
      .clk, .rst_n, .in_valid(item_read), .in_data({step == 0, last_chunk}),
      .out_valid(adding), .out_data({adds_first, adds_last}));

  if (ID_LEVEL) begin : g_id_level
    logic [31:0] level;
    logic [FEATURE_BITS-1:0] value;
    wire unused = adds_last;

    assign side_read = item_read;
    assign side_address = group * LEVELS + level;
    selector #(SAMPLE_BITS, FEATURE_BITS) u_value (.whole(sample), .index(feature), .part(value));
    id_level_encoder #(UNITS, LEVELS, FEATURE_BITS, PART_BITS) u_terms (
        .feature(value), .level, .id_bits(item_data), .level_bits(side_data), .sums(parts));
  end else begin : g_window
    localparam int SLIDE = PATCH ? 0 : 1;
    localparam int SPAN = (UNITS - 1) * SLIDE + TERMS;

    logic [SPAN*FEATURE_BITS-1:0] next_features, features;
    wire unused = adds_last;

    assign side_read = PRUNED && active && step == 0;
    assign side_address = group;
    if (PATCH) begin : g_patch
      wire unused_feature = &feature;

      patch_selector #(FEATURES, FEATURE_BITS, COLUMNS, WINDOW, GROUPS, TERMS) u_features (
          .clk, .restart, .ends_group, .chunk(step), .sample, .features(next_features));
    end else begin : g_band
      localparam int LAPS = (SPAN + 2 * FEATURES - 2) / FEATURES;

      selector #(LAPS * SAMPLE_BITS, SPAN * FEATURE_BITS, FEATURE_BITS, FEATURES) u_features (
          .whole({LAPS{sample}}), .index(feature), .part(next_features));
    end
    always_ff @(posedge clk) if (item_read) features <= next_features;

    if (LOCALITY) begin : g_locality
      locality_encoder #(UNITS, WINDOW, FEATURE_BITS, PART_BITS) u_terms (
          .clk, .restart, .valid(adding), .features, .signs(item_data), .sums(parts));
    end else begin : g_banded
      localparam logic [TERMS-1:0] ALL = ~(TERMS'(0));
      wire [UNITS-1:0] wanted = PRUNED ? side_data : ~(UNITS'(0));

      banded_encoder #(UNITS, TERMS, SLIDE, FEATURE_BITS, PART_BITS) u_terms (
          .features, .signs(item_data), .kept(wanted),
          .in_window(adds_last ? ALL >> CHUNKS * TERMS - ALL_TERMS : ALL), .sums(parts));
    end
  end

  always_ff @(posedge clk) begin
    if (adding) begin
      kept <= side_data;
      for (int unit = 0; unit < UNITS; unit++) begin
        sums[unit*SUM_BITS+:SUM_BITS] <= SUM_BITS'($signed(parts[unit*PART_BITS+:PART_BITS])) +
            $signed(CHUNKS == 1 || adds_first ? starts[unit*SUM_BITS+:SUM_BITS] : sums[unit*SUM_BITS+:SUM_BITS]);
      end
    end
  end

  // Take a piece: the kept sums' signs, or their values saturated.
  localparam int PIECE_BITS = PIECE * QUERY_BITS;
  localparam int HIGHEST = (1 << QUERY_BITS - 1) - 1;
  localparam int GRAIN = PRUNED ? 1 : gcd(gcd(PIECE, UNITS) * QUERY_BITS, WIDTH);

  logic taking, takes_last;
  logic [31:0] piece, length;
  logic [PIECE*SUM_BITS-1:0] piece_sums;
  logic [PIECE_BITS-1:0] elements, run;
  logic signed [31:0] sum;

  delay #(1, 2) u_taking (
      .clk, .rst_n, .in_valid(active && step + 1 >= CHUNKS && group + 1 > LEAD), .in_data(ends_sample),
      .out_valid(taking), .out_data(takes_last));
  counter #(PIECES) u_piece (.clk, .restart, .advance(taking), .stride(1), .value(piece));
  selector #(UNITS * SUM_BITS, PIECE * SUM_BITS) u_piece_sums (.whole(sums), .index(piece), .part(piece_sums));

  always_comb begin
    for (int unit = 0; unit < PIECE; unit++) begin
      sum = 32'($signed(piece_sums[unit*SUM_BITS+:SUM_BITS]));
      elements[unit*QUERY_BITS+:QUERY_BITS] = QUERY_BITS == 1 ? QUERY_BITS'(sum >= 0)
          : QUERY_BITS'(sum > HIGHEST ? HIGHEST : sum < ~HIGHEST ? ~HIGHEST : sum);
    end
  end

  if (PRUNED) begin : g_pruned
    logic [PIECE-1:0] wanted;

    selector #(UNITS, PIECE) u_wanted (.whole(kept), .index(piece), .part(wanted));
    compactor #(PIECE) u_compactor (.bits(elements), .wanted, .run, .length);
  end else begin : g_whole
    localparam int SHORT = UNITS - (PIECES - 1) * PIECE;  // A group's last piece.
    localparam int TAIL = DIMENSIONS % UNITS % PIECE;  // The record's.

    logic [31:0] taken;
    wire  [31:0] offered = piece == PIECES - 1 ? SHORT : PIECE;
    wire  [31:0] count = offered < DIMENSIONS - taken ? offered : DIMENSIONS - taken;
    wire unused = &kept;

    counter #(DIMENSIONS + 1) u_taken (.clk, .restart, .advance(taking), .stride(count), .value(taken));
    // A choice of constants needs no divider.
    assign length = count == PIECE ? PIECE_BITS / GRAIN
        : count == SHORT ? SHORT * QUERY_BITS / GRAIN
        : count == 0 ? 0 : (TAIL * QUERY_BITS + GRAIN - 1) / GRAIN;
    assign run = elements & ~(~(PIECE_BITS'(0)) << count * QUERY_BITS);
  end

  // Delay, and pack.
  localparam int LENGTH_BITS = $clog2(PIECE_BITS / GRAIN + 1);

  logic packing, packs_last;
  logic [LENGTH_BITS-1:0] packed_length;
  logic [PIECE_BITS-1:0] packed_run;

  wire unused = &length;
  delay #(1 + LENGTH_BITS + PIECE_BITS, PIPELINE - 3) u_packing (
      .clk, .rst_n, .in_valid(taking), .in_data({takes_last, length[LENGTH_BITS-1:0], run}),
      .out_valid(packing), .out_data({packs_last, packed_length, packed_run}));
  packer #(PIECE_BITS, WIDTH, GRAIN) u_packer (
      .clk, .rst_n, .in_valid(packing), .in_last(packs_last), .in_data(packed_run),
      .in_grains(32'(packed_length)), .out_valid, .out_last(done), .out_data);
endmodule
