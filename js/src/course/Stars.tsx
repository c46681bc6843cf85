import { useCourse } from "./useCourse";

const STAR = "m8 1 2.1 4.5 4.9.6-3.6 3.4.9 4.9L8 12l-4.3 2.4.9-4.9L1 6.1l4.9-.6z";

export function Stars({ count }: { count: number }) {
  const { c } = useCourse();
  return (
    <span class="stars" role="img" aria-label={c("stars", { count })}>
      {[0, 1, 2].map((index) => (
        <svg key={index} viewBox="0 0 16 16" class={index < count ? "won" : undefined}>
          <path d={STAR} />
        </svg>
      ))}
    </span>
  );
}
