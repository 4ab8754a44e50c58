//! A small English stop list. For other languages, see the `stop-words` crate.

/// English function words and contractions, in lower case with straight apostrophes.
///
/// It leaves out forms that are also common nouns, such as "art", unless the function word is far
/// more frequent, as with "can" and "will".
#[rustfmt::skip]
pub const ENGLISH: &[&str] = &[
    // Articles, determiners and quantifiers
    "a", "an", "the", "this", "that", "these", "those", "each", "every", "either", "neither",
    "some", "any", "no", "all", "both", "few", "fewer", "many", "much", "more", "most", "less",
    "least", "several", "such", "other", "others", "another", "own", "same", "enough", "various",
    "certain",
    // Pronouns
    "i", "me", "my", "mine", "myself", "we", "us", "our", "ours", "ourselves", "you", "your",
    "yours", "yourself", "yourselves", "he", "him", "his", "himself", "she", "her", "hers",
    "herself", "it", "its", "itself", "they", "them", "their", "theirs", "themselves", "one",
    "ones", "oneself", "someone", "somebody", "something", "anyone", "anybody", "anything",
    "everyone", "everybody", "everything", "nobody", "nothing", "none",
    // Question words and relatives
    "who", "whom", "whose", "which", "what", "when", "where", "why", "how", "whoever", "whatever",
    "whichever", "whenever", "wherever", "whereby", "wherein", "whereas", "whereupon",
    // Prepositions
    "about", "above", "according", "across", "after", "against", "along", "amid", "among",
    "amongst", "around", "as", "at", "before", "behind", "below", "beneath", "beside", "besides",
    "between", "beyond", "by", "concerning", "despite", "down", "due", "during", "except", "for",
    "from", "in", "including", "inside", "into", "like", "near", "of", "off", "on", "onto", "out",
    "outside", "over", "per", "regarding", "since", "than", "through", "throughout", "till", "to",
    "toward", "towards", "under", "unlike", "until", "up", "upon", "using", "versus", "via", "with",
    "within", "without",
    // Conjunctions
    "and", "or", "nor", "but", "so", "yet", "if", "unless", "because", "although", "though",
    "while", "whilst", "whether", "lest",
    // Auxiliaries and modals
    "am", "is", "are", "was", "were", "be", "been", "being", "have", "has", "had", "having", "do",
    "does", "did", "doing", "done", "can", "cannot", "could", "may", "might", "must", "shall",
    "should", "will", "would", "ought", "let",
    // Adverbs of time, place, degree and argument
    "not", "yes", "oh", "here", "there", "now", "then", "once", "twice", "again", "ever", "never",
    "always", "often", "sometimes", "usually", "already", "still", "soon", "ago", "away", "else",
    "elsewhere", "also", "too", "very", "quite", "rather", "almost", "just", "only", "even", "well",
    "somewhat", "somehow", "perhaps", "indeed", "however", "therefore", "thus", "hence", "moreover",
    "furthermore", "nevertheless", "otherwise", "instead", "meanwhile", "thereby", "therein",
    "thereof", "together", "further", "especially", "respectively",
    // Small numbers
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    // Verbs that report speech
    "say", "says", "said",
    // Contractions
    "i'm", "i've", "i'll", "i'd", "we're", "we've", "we'll", "we'd", "you're", "you've", "you'll",
    "you'd", "he's", "he'll", "he'd", "she's", "she'll", "she'd", "it's", "it'll", "they're",
    "they've", "they'll", "they'd", "that's", "there's", "here's", "what's", "who's", "where's",
    "let's", "isn't", "aren't", "wasn't", "weren't", "haven't", "hasn't", "hadn't", "don't",
    "doesn't", "didn't", "can't", "couldn't", "won't", "wouldn't", "shan't", "shouldn't", "mustn't",
    "ain't",
    // Older forms
    "thou", "thee", "thy", "thine", "thyself", "ye", "hast", "hath", "dost", "doth", "shalt",
    "wilt", "tis", "twas", "unto", "ere", "o", "aye", "nay", "whence", "thence",
    // Latin abbreviations, as the tokenizer spells them
    "e.g", "i.e", "etc", "et", "al", "vs", "cf", "viz",
];

/// Whether `word` is in [`ENGLISH`], in any letter case.
///
/// ```
/// use collocate::stop_words::is_english;
///
/// assert!(is_english("the") && is_english("The") && is_english("don't"));
/// assert!(!is_english("whale"));
/// ```
#[inline]
pub fn is_english(word: &str) -> bool {
    let Some(key) = key(word) else {
        return false;
    };
    TABLE[find_slot(&TABLE, key)] == key
}

/// At this size, most searches end at their first slot.
const SLOTS: usize = 2048;

/// An open-addressed set of the words' keys, with 0 in its empty slots.
static TABLE: [u128; SLOTS] = {
    let mut table = [0; SLOTS];
    let mut index = 0;
    while index < ENGLISH.len() {
        let key = key(ENGLISH[index]).expect("a stop word has from 1 to 15 bytes");
        table[find_slot(&table, key)] = key;
        index += 1;
    }
    table
};

/// A number that only `word` has, but for letter case, if it has from 1 to 15 bytes.
///
/// It is the word's length and its two ends, which overlap. That takes no loop.
#[inline]
const fn key(word: &str) -> Option<u128> {
    let bytes = word.as_bytes();
    let length = bytes.len();
    let (head, tail) = if length > 15 {
        return None;
    } else if let (Some(head), Some(tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
        (u64::from_le_bytes(*head), u64::from_le_bytes(*tail) >> 8)
    } else if let (Some(head), Some(tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
        (
            u32::from_le_bytes(*head) as u64,
            u32::from_le_bytes(*tail) as u64,
        )
    } else if length > 0 {
        (
            bytes[0] as u64 | (bytes[length / 2] as u64) << 8,
            bytes[length - 1] as u64,
        )
    } else {
        return None;
    };
    Some((lower(head) as u128) << 64 | (lower(tail) << 8 | length as u64) as u128)
}

/// Lowers the ASCII capitals among eight bytes. It changes a few symbols too, but into no byte
/// that a stop word has.
#[inline]
const fn lower(bytes: u64) -> u64 {
    bytes | (bytes & 0x4040_4040_4040_4040) >> 1
}

/// The slot that holds `key`, or the empty one where it would go.
#[inline]
const fn find_slot(table: &[u128; SLOTS], key: u128) -> usize {
    /// 2^64 over the golden ratio, for Fibonacci hashing.
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

    let hash = ((key as u64).rotate_left(24) ^ (key >> 64) as u64).wrapping_mul(MULTIPLIER);
    let mut slot = (hash >> (u64::BITS - SLOTS.ilog2())) as usize;
    while table[slot] != 0 && table[slot] != key {
        slot = (slot + 1) % SLOTS;
    }
    slot
}
