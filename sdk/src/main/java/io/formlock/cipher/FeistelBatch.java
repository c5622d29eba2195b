package io.formlock.cipher;

/**
 * Values that go through FF1's ten rounds side by side, so that a round of all of them is one AES
 * call. They share a key, but each may have its own shape and tweak.
 */
final class FeistelBatch {
  final NarrowFeistel[] networks;
  final long[] left;
  final long[] right;

  /** Where each value stands in the caller's input. */
  final int[] positions;

  int count;

  FeistelBatch(int values) {
    int capacity = Math.min(values, AesEngine.LANES);
    networks = new NarrowFeistel[capacity];
    left = new long[capacity];
    right = new long[capacity];
    positions = new int[capacity];
  }

  boolean isFull() {
    return count == positions.length;
  }

  void add(int position, NarrowFeistel network, long leftHalf, long rightHalf) {
    positions[count] = position;
    networks[count] = network;
    left[count] = leftHalf;
    right[count] = rightHalf;
    count++;
  }

  void apply(AesEngine aes, boolean encrypt) {
    int round = encrypt ? 0 : Ff1Shape.ROUNDS - 1;
    long[] source = encrypt ? right : left;
    boolean alike = true;
    for (int lane = 0; lane < count; lane++) {
      networks[lane].load(aes, lane, round, source[lane]);
      alike &= networks[lane] == networks[0];
    }
    for (int step = 0; step < Ff1Shape.ROUNDS && count > 0; step++) {
      aes.encrypt(count);
      long[] target = round % 2 == 0 ? left : right;
      if (alike) {
        mixAlike(aes, round, encrypt, target);
      } else {
        mixEach(aes, round, encrypt, target);
      }
      round += encrypt ? 1 : -1;
    }
  }

  private void mixAlike(AesEngine aes, int round, boolean encrypt, long[] target) {
    NarrowFeistel network = networks[0];
    int next = encrypt ? round + 1 : round - 1;
    Modulus modulus = network.modulus(round);
    long high = network.high(next);
    long low = network.low(next);
    for (int lane = 0, end = count; lane < end; lane++) {
      long half = modulus.mix(target[lane], encrypt, aes.high(lane), aes.low(lane));
      target[lane] = half;
      aes.set(lane, high, low ^ half);
    }
  }

  private void mixEach(AesEngine aes, int round, boolean encrypt, long[] target) {
    for (int lane = 0, end = count; lane < end; lane++) {
      NarrowFeistel network = networks[lane];
      long half = network.modulus(round).mix(target[lane], encrypt, aes.high(lane), aes.low(lane));
      target[lane] = half;
      network.load(aes, lane, encrypt ? round + 1 : round - 1, half);
    }
  }
}
