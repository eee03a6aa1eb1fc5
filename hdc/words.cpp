#include "hdc/words.hpp"
