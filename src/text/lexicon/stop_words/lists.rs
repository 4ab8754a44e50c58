//! The lists of function words.
//!
//! Each language has three parts, which do not overlap: the connectors inside names; its commonest
//! other words, less those that are also common English nouns or verbs; and the rest. Words are
//! spelt as the tokenizer spells them. English has all its words in [`ENGLISH`], and the
//! parts only repeat some.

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
    "needn't", "daren't", "ain't",
    // Older forms
    "thou", "thee", "thy", "thine", "thyself", "ye", "hast", "hath", "dost", "doth", "shalt",
    "wilt", "tis", "twas", "unto", "ere", "o", "aye", "nay", "whence", "thence",
    // Latin abbreviations, as the tokenizer spells them
    "e.g", "i.e", "etc", "et", "al", "vs", "cf", "viz",
];

/// Declares [`Language`] and `LISTS`, so that the two have the same order.
macro_rules! languages {
    ($($name:ident $code:literal $parts:expr)*) => {
        /// A language that has a list of function words.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Language {
            $(#[doc = concat!("Code `", $code, "`.")] $name),*
        }

        impl Language {
            /// Every language that has a list.
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }

        /// Each language's name, code and three parts.
        pub(super) const LISTS: &[(&str, &str, [&str; 3])] = &[$((stringify!($name), $code, $parts)),*];
    };
}

languages! {
    English "en" ["of the",
        "of the and to in is it for on with that this are was be by at from as how what you i we he she
        they not", ""]
    French "fr" ["de du des d' la le les l'",
        "et à il elle un une que qui qu' est dans pour pas ne n' au aux sur avec je nous vous ce c'
        se s' en",
        "j' m' t' jusqu' lorsqu' puisqu' quoiqu' cet cette ces ceci cela ça celui celle ceux celles
        celui-ci celle-ci mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs tu on
        ils elles me te moi toi lui eux soi y lui-même elle-même quoi dont où quel quelle quels
        quelles lequel laquelle lesquels lesquelles chaque chacun chacune tout toute tous toutes
        aucun aucune autre autres même mêmes quelque quelques quelqu'un plusieurs certains
        certaines tel telle tels telles rien par sans sous chez vers entre contre depuis pendant
        avant après devant derrière parmi selon dès lors afin malgré jusque près ou mais donc ni
        car si comme quand lorsque puisque parce tandis comment pourquoi combien non oui plus
        moins très trop peu assez tant autant beaucoup bien aussi ainsi alors puis ensuite encore
        déjà toujours jamais souvent ici là voici voilà cependant pourtant toutefois enfin presque
        peut-être est-ce être suis es sommes êtes sont étais était étaient été étant fut furent
        sera seront serait seraient soit soient fût avoir ai as a avons avez ont avais avait
        avaient eu ayant eut eût aura auront aurait auraient ait peut peuvent pouvait pourrait
        doit doivent devait faut deux trois dit dit-il dit-elle ah oh eh"]
    German "de" ["von der des zu",
        "und das ist sind nicht wenn aber wie ein eine ich sie er es mit auf für im sich auch dem zum zur wir wird
        nach bei",
        "die den einer eines einem einen kein keine keiner keinem keinen dieser diese dieses diesem
        diesen dies jener jene jenes jeder jede jedes jedem jeden alle aller alles allem allen
        andere anderen anderer einige viel viele vielen solche solchen welche welcher welches
        welchem welchen du ihr man mich mir dich dir ihn ihm uns euch ihnen mein meine meiner
        meinem meinen dein deine deiner deinem deinen sein seine seiner seines seinem seinen ihre
        ihrer ihres ihrem ihren unser unsere unserer unseren euer eure dessen deren denen selbst
        etwas nichts jemand niemand wer wen wem was wo wann warum ab an am ans aus beim bis
        durch gegen hinter in ins neben ohne seit über um unter vom vor während wegen zwischen
        oder sondern denn doch dass daß ob weil als da damit obwohl sowie sowohl weder
        bzw also bin bist seid war waren wäre wären sei gewesen haben habe hast hat habt
        hatte hatten hätte hätten werden werde wirst wurde wurden würde würden worden kann kannst
        können konnte konnten könnte muss muß müssen musste mußte soll sollen sollte sollten will
        wollen wollte darf mag ja nein nie nur noch schon sehr so mehr immer wieder hier dort dann
        nun jetzt eben etwa gar wohl zwar jedoch dabei dafür daher daran darauf darin darum davon
        dazu deshalb hin her einmal zwei drei sagte"]
    Spanish "es" ["de del la el los las",
        "y que en no un una por para se es su al lo como más pero sus le está qué",
        "unos unas este esta esto estos estas ese esa eso esos esas aquel aquella aquello aquellos
        aquellas mi mis tu tus nuestro nuestra nuestros nuestras vuestro vuestra suyo suya yo tú
        él ella ello ellos ellas nosotros vosotros usted ustedes me te nos os les mí ti sí quien
        quienes quién cual cuales cuál cuyo cuya cada todo toda todos todas otro otra otros otras
        mismo misma mismos algún alguno alguna algunos algunas ningún ninguno ninguna mucho mucha
        muchos muchas poco pocos tanto tal varios varias algo alguien nada nadie a ante bajo con
        contra desde durante entre hacia hasta mediante según sin sobre tras e o u ni sino aunque
        porque pues si cuando cuándo donde dónde cómo cuanto mientras ya muy menos tan también
        tampoco sólo solo aún aun así aquí allí ahí ahora antes después luego entonces siempre
        nunca además casi bien ser soy eres somos son era eran fue fueron sido siendo sea sean
        será serán sería estar estoy estás estamos están estaba estaban estuvo haber he has ha
        hemos han hay había habían hubo haya habrá habría hubiera tiene tienen tenía puede pueden
        podría debe deben dos tres dijo"]
    Italian "it" ["di del della dei delle degli dello dell' da d' de",
        "il che e è un una non per si sono gli nel nella alla ma più anche questo l'",
        "lo la i le uno un' a ad al allo all' ai agli alle dal dallo dalla dall' dai dagli dalle in
        nello nell' nei negli nelle con col coll' su sul sullo sulla sull' sui sugli sulle tra fra
        senza senz' verso contro dopo sopra sotto presso durante fino questa questi queste quest'
        quel quello quella quell' quei quegli quelli quelle ciò io tu lui lei egli ella esso essa
        essi noi voi loro mi ti ci vi ne li me te sé ce c' m' t' s' v' n' ch' mio mia miei mie tuo
        tua tuoi tue suo sua suoi sue nostro nostra nostri nostre vostro vostra proprio chi cui
        quale quali qual quanto cosa cos' ogni tutto tutta tutti tutte tutt' altro altra altri
        altre stesso stessa qualche qualcosa qualcuno alcuni alcune nessun nessuno nessuna niente
        nulla molto molta molti molte poco po tanto troppo tale ed o od oppure né però se perché
        poiché mentre quando dove dov' come com' quindi dunque infatti invece anch' pure no sì
        meno già ancora mai sempre poi ora allora così solo quasi qui qua lì là essere sei siamo
        siete ero era erano fu furono sarà saranno sarebbe sia siano fosse stata sta avere aver ho
        hai ha abbiamo avete hanno aveva avevano ebbe avuto abbia avrebbe può possono deve devono
        due tre disse
        quant' tant' nessun' ciascun' qualcun' alcun' nient' quand' neanch' gl' degl' agl' dev'"]
    Portuguese "pt" ["de da do das dos",
        "e o que em um uma não para com os é se na ao por mais você",
        "a as uns umas à às aos no nos nas num numa pelo pela pelos pelas este esta isto estes
        estas esse essa isso esses essas aquele aquela aquilo aqueles aquelas deste desta disto
        desse dessa disso neste nesta nesse nessa eu tu ele ela nós vós eles elas vocês me te lhe
        lhes vos mim ti si dele dela deles delas nele nela meu minha meus minhas teu tua seu sua
        seus suas nosso nossa nossos nossas quem qual quais cujo cuja quanto cada todo toda todos
        todas tudo outro outra outros outras mesmo mesma algum alguma alguns algumas nenhum
        nenhuma muito muita muitos muitas pouco tanto tal algo alguém nada ninguém após até contra
        desde durante entre perante sem sob sobre pra ou nem mas porém porque pois como quando
        onde enquanto embora portanto sim já menos tão também só apenas ainda assim aqui ali aí lá
        agora antes depois então sempre nunca quase bem ser sou somos era eram foi foram sido
        sendo seja sejam será serão seria fosse estar estou está estamos estão estava estavam ter
        tenho tem temos têm tinha tinham teve há havia pode podem deve devem dois duas três disse"]
    Dutch "nl" ["van de der den ter ten",
        "het een en dat is niet op te zijn voor ik je hij ook aan naar er",
        "dit deze die elk elke ieder iedere alle alles geen enige enkele veel meer andere ander
        zulke welk welke jij u zij ze wij we jullie mij me jou hem haar ons hen hun zich zelf men
        mijn jouw uw onze wie wat waar wanneer waarom hoe iets niets iemand niemand achter bij
        binnen boven buiten door in met na naast om onder over per sinds tegen tijdens tot tussen
        uit vanaf volgens zonder of maar want dus als dan omdat doordat hoewel terwijl toen zodat
        zoals noch ben bent was waren geweest hebben heb hebt heeft had hadden gehad worden word
        wordt werd werden geworden zullen zal zou zouden kunnen kan kunt kon konden moeten moet
        moest mogen mag willen wil wilde ja nee wel al nog nu toch zo zeer erg heel hier daar weer
        altijd nooit vaak eens even alleen echter reeds toe af mee daarom daarna daarbij waarin
        waarbij twee drie zei"]
    Swedish "sv" ["af von", "och att det som är på för av inte jag till ett har hon från också",
        "en den de denna detta dessa du han vi ni mig dig sig honom henne oss er dem man min mitt
        mina din ditt dina sin sitt sina hans hennes dess vår vårt våra deras vem vad vilken
        vilket vilka var vart när hur varför all allt alla varje någon något några ingen inget
        inga annan annat andra samma sådan själv många mycket mer mest i med om vid efter före
        under över mellan mot genom hos utan ur åt inom enligt eller men utom samt både så än då
        eftersom medan därför vara varit ha hade haft bli blir blev blivit kan kunde ska skall
        skulle vill ville måste får ja nej ej nu här där bara ju nog även redan ännu alltid aldrig
        ofta sedan igen dock upp ut in ner två tre sade"]
    Danish "da" ["von", "og at det er på til af ikke jeg som har et hun fra også hvad blev",
        "en den de denne dette disse du han vi mig dig sig ham hende os jer dem man min mit mine
        din dit dine sin sit sine hans hendes dens dets vores jeres deres hvem hvilken hvilket
        hvilke hvis hvor hvornår hvordan hvorfor al alt alle hver nogen noget nogle ingen intet
        anden andet andre samme sådan selv mange meget mere mest i med for om ved efter før under
        over mellem mod gennem hos uden eller men samt både så end da når fordi mens derfor være
        var været have havde haft blive bliver blevet kan kunne skal skulle vil ville må ja nej nu
        her der kun bare jo nok allerede endnu altid aldrig ofte siden igen dog op ud ind ned to
        tre sagde"]
    Norwegian "no" ["von", "og å det er på til av ikke jeg som har et hun fra også hva ble",
        "en ei den de denne dette disse du han vi dere meg deg seg ham henne oss dem man min mitt
        mine din ditt dine sin sitt sine hans hennes vår vårt våre deres hvem hvilken hvilket
        hvilke hvis hvor hvordan hvorfor all alt alle hver noen noe ingen annen annet andre samme
        slik selv mange mye mer mest i med for om ved etter før under over mellom mot gjennom hos
        uten at eller men samt både så enn da når fordi mens derfor være var vært ha hadde hatt
        bli blir blitt kan kunne skal skulle vil ville må ja nei nå her der kun bare jo nok
        allerede ennå alltid aldri ofte siden igjen opp ut inn ned to tre sa"]
    Polish "pl" ["nad", "i w z się nie na że jest jak ale po od dla jego przez czy tym",
        "ten ta to te tego tej temu tę tą tych tymi ci taki taka takie ja ty on ona ono my wy oni
        one mnie mi mną ciebie cię tobie go jemu mu nim niego jej ją nią niej nas nam nami was wam
        ich im nich nimi je siebie sobie sobą mój moja moje twój twoja twoje swój swoje swoją
        swojej swoich nasz nasza nasze wasz kto kogo komu co czego czym który która które którego
        której którym którą których którzy jaki jaka jakie każdy każda każde wszystko wszyscy
        wszystkie wszystkich inny inne innych sam sama coś ktoś nic nikt wiele we ze do o u za bez
        pod przed przy ku między według podczas wśród a oraz lub albo ani lecz jednak więc bo
        ponieważ gdy gdyby kiedy jeśli jeżeli aby żeby by iż niż jako gdzie dlaczego dlatego choć
        być jestem jesteś jesteśmy są był była było byli były będzie będą będę ma mam mają mieć
        miał może można musi został została tak już jeszcze tylko też także również nawet bardzo
        bardziej tu tutaj tam teraz wtedy potem zawsze nigdy właśnie dwa trzy"]
    Czech "cs" ["nad", "se v je že na ale jsem jako pro který které k ve by si když není",
        "ten ta to ti ty toho té tomu tom tím tu těch tento tato toto tyto této tohoto takový já on
        ona ono my vy oni mě mne mi mně tě tebe tobě ho jeho mu jemu něj něho něm ním ji jí ní nás
        nám vás vám jich jim nich nimi sebe sobě sebou můj moje má mé tvůj svůj své svou svého
        svých její jejich náš naše váš vaše kdo co čeho čem čím která kterou kterého kterém kterým
        kterých kteří jenž jež což jaký každý všechno všechny všichni vše všech jiný sám něco
        někdo nic nikdo s z ze o u do od po za ke bez pod před při přes mezi podle proti kolem a i
        ani nebo či však aby kdyby jestli pokud protože proto než až ať jak kde kdy proč tedy být
        jsi jsme jste jsou byl byla bylo byli byly bude budou bych nejsou mít mám mají měl měla
        může musí lze ano ne tak už již ještě jen pouze také též velmi více zde tady tam teď pak
        vždy nikdy dva tři"]
    Russian "ru" ["", "и в не на что он с я как это она по но к его из был от для",
        "а во со ко о об обо у за до без под над при про через перед между после около против среди
        из-за ты оно мы вы они меня мне мной мною тебя тебе тобой него ему нему им ним нем нём ее
        её нее неё ей ней ею нею нас нам нами вас вам вами их них ими ними себя себе собой собою
        мой моя мое моё мои моего моей твой твоя свой своя свое своё свои своего своей своему
        своим своих своем своём свою наш наша наше наши нашего нашей наших ваш ваша ваше ваши этот
        эта эти этого этой этому этим этом эту этих тот та то те того той тому тем том ту тех
        такой такая такое такие таких кто кого кому кем чего чему чем чём который которая которое
        которые которого которой которому которым котором которую которых какой какая какое какие
        весь вся все всё всего всей всему всем всю всех всеми каждый сам сама само сами самый
        другой другие других один одна одно что-то кто-то ничего ничто никто много несколько или
        либо ни да нет же ж ли бы б если чтобы чтоб когда пока хотя хоть потому поэтому однако
        будто словно где куда откуда почему зачем быть была было были будет будут буду есть может
        мог могла можно надо нужно должен вот вон ведь уж уже еще ещё даже только лишь тоже также
        так там тут здесь теперь тогда потом затем опять всегда никогда очень более менее почти
        совсем вдруг ну разве именно два три сказал сказала"]
    Ukrainian "uk" ["", "і в не на що він з я як це вона та до його від був для у й",
        "а із зі о об за по без під над при про через перед між після біля проти серед ти воно ми
        ви вони мене мені мною тебе тобі тобою нього йому ним ньому її неї їй ній нею нас нам нами
        вас вам вами їх них їм ними себе собі собою мій моя моє мої твій свій своя своє свої свого
        своєї своїх свою наш наша наше наші ваш їхній цей ця ці цього цієї цьому цій цим цю цих
        той те ті того тієї тому тим ту тих такий така таке такі хто кого кому чого чому чим який
        яка яке які якого якої якому якій яку яких весь вся все всі усі усе всього всіх кожен сам
        сама інший інші інших один одна щось хтось нічого ніхто багато кілька або чи але проте
        однак ні же ж би б бо якщо щоб коли поки хоча ніж де куди бути була було були буде будуть
        є немає може можна треба має ось от вже уже ще навіть тільки лише теж також так то там тут
        тепер тоді потім знову завжди ніколи дуже більш майже два три"]
    Turkish "tr" ["", "ve bir bu için ile çok daha gibi olarak olan değil ama kadar",
        "şu o bunlar şunlar onlar bunu bunun buna bunda bundan onu onun ona onda ondan onları
        onların onlara ben beni benim bana sen seni senin sana biz bizi bizim bize siz sizi sizin
        size kendi kendini kendisi kim ne neden niçin nasıl nerede hangi kaç her hep hepsi herkes
        hiç hiçbir bazı birçok birkaç biri bütün tüm başka diğer aynı böyle şöyle öyle şey göre
        sonra önce beri karşı doğru rağmen dolayı üzere arasında tarafından veya ya yahut fakat
        ancak çünkü eğer ki de da hem ise yani oysa mi mı mu mü idi imiş var yok oldu olur olduğu
        olduğunu olup olmak evet hayır en az pek bile yine artık henüz şimdi zaten sadece yalnız
        burada orada ayrıca iki üç dedi"]
    Indonesian "id" ["bin binti",
        "yang dan ini itu dengan untuk tidak dari dalam akan pada ke adalah",
        "di kepada daripada oleh bagi tentang terhadap antara atas sejak hingga sampai tanpa
        menurut melalui selama sebagai secara seperti saya aku kamu engkau anda dia ia beliau kami
        kita kalian mereka sendiri tersebut sini situ sana apa siapa mana kapan mengapa bagaimana
        berapa setiap tiap semua segala seluruh para beberapa banyak lain sebuah seorang suatu
        sesuatu atau tetapi tapi namun serta karena sebab jika kalau bila apabila agar supaya
        sehingga bahwa ketika saat setelah sebelum sedangkan meskipun maka lalu kemudian yaitu
        yakni ialah merupakan ada menjadi telah sudah sedang masih belum pernah dapat bisa harus
        boleh bukan tak jangan ya juga pun pula hanya saja lagi sangat lebih paling begitu selalu
        bahkan satu dua tiga"]
    Arabic "ar" ["بن ابن آل", "في من على إلى أن عن التي الذي هذا هذه مع لا ما",
        "و ف ب ل الى ان إن أنه أنها إنه بأن لأن كي لكي حتى منذ بين عند لدى بعد قبل تحت فوق حول خلال
        ضد دون نحو أمام عبر ذلك تلك هؤلاء أولئك هنا هناك الذين أنا أنت أنتم نحن هو هي هما هم هن له
        لها لهم لي لنا لك به بها فيه فيها منه منها منهم عليه عليها عليهم عنه إليه ماذا متى أين كيف
        لماذا هل كم أي كل بعض جميع غير نفس مثل أكثر أو او أم ثم بل لكن ولكن إذا اذا إذ لو إلا أما
        كما مما بما حيث عندما بينما لم لن ليس ليست قد لقد سوف كان كانت كانوا يكون تكون تم يتم يمكن
        يجب نعم أيضا فقط جدا الآن يا وفي ومن وعلى وأن وهو وهي وهذا وقد ولا ولم وما وكان والتي
        والذي قال وقال"]
    Hindi "hi" ["", "के का की में है और से को ने पर कि हैं यह नहीं",
        "एक वह ये वे वो इस उस इन उन इसे उसे इन्हें उन्हें इसका इसकी इसके उसका उसकी उसके उनका उनकी
        उनके इसमें उसने उन्होंने मैं मैंने मुझे मेरा मेरी मेरे हम हमें हमारा हमारी हमारे तुम तू आप
        आपका आपकी आपके अपना अपनी अपने जो जिस जिसे जिन जिसके कौन क्या क्यों कब कहाँ कैसे किस कोई
        किसी कुछ सब सभी हर कई अन्य ऐसा ऐसी ऐसे तक लिए साथ बाद पहले द्वारा बिना बीच बारे या एवं तथा
        व लेकिन परंतु मगर बल्कि अगर यदि तो क्योंकि इसलिए जब तब जैसे हूँ हूं हो था थी थे होता होती
        होते होना होने होगा होगी हुआ हुई हुए रहा रही रहे गया गई गए कर करना करने करता करती करते
        किया सकता सकती सकते जाता जाती जाते चाहिए वाला वाली वाले न मत हाँ भी ही अब अभी फिर यहाँ
        वहाँ बहुत केवल दो तीन कहा"]
}
